// The readers alone, beside other libraries: `node bench/reading.ts`. PYTHON must have pypdf, pdfplumber and openpyxl.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeMachine, medianAndRange } from "./figures.ts";
import { LARGE_FILES } from "./large-files.ts";

const ROUNDS = 3;
const node = (script: string) => [process.execPath, "--input-type=module", "--eval", script];
const python = (script: string) => [process.env.PYTHON ?? "python3", "-c", `import sys\n${script}`];

const TracePilot = node(`
  import { readFileEntries } from "./dist/server/formats/read-file.js";
  await Array.fromAsync(readFileEntries(process.argv[1], fs.readFileSync(process.argv[1])));`);

/** Each is a whole process. The others give bare text or values, with no layout, headers or locations. */
const CONTESTS = {
  "300-pages.pdf": {
    TracePilot,
    "PDF.js": node(`
      import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
      const pdf = await getDocument({ url: process.argv[1], verbosity: 0 }).promise;
      for (let page = 1; page <= pdf.numPages; page++) await (await pdf.getPage(page)).getTextContent();`),
    pypdf: python("import pypdf\nfor page in pypdf.PdfReader(sys.argv[1]).pages: page.extract_text()"),
    pdfplumber: python("import pdfplumber\nfor p in pdfplumber.open(sys.argv[1]).pages: p.extract_text(); p.close()"),
  },
  "100000-rows.xlsx": {
    TracePilot,
    openpyxl: python("import openpyxl\nlist(openpyxl.load_workbook(sys.argv[1], read_only=True).active.values)"),
  },
};

console.log(describeMachine());
using folder = mkdtempDisposableSync(join(tmpdir(), "tracepilot-bench-"));
for (const [name, contestants] of Object.entries(CONTESTS)) {
  const path = join(folder.path, name);
  writeFileSync(path, LARGE_FILES[name]?.() ?? "");
  const seconds = new Map<string, number[]>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [contestant, [command = "", ...args]] of Object.entries(contestants)) {
      const start = performance.now();
      execFileSync(command, [...args, path], { cwd: join(import.meta.dirname, "..") });
      seconds.set(contestant, [...(seconds.get(contestant) ?? []), (performance.now() - start) / 1000]);
    }
  }
  for (const [contestant, times] of seconds) console.log(`${name}  ${contestant}  ${medianAndRange(times, 1)} s`);
}
