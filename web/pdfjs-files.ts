import { globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { normalizePath, type Plugin } from "vite";

const manifest = createRequire(import.meta.url).resolve("pdfjs-dist/package.json");
const PACKAGE = dirname(manifest);
const FOLDER = `assets/pdfjs-${JSON.parse(readFileSync(manifest, "utf8")).version}`;

/** Not the engine for a PDF's scripts, and not the Liberation fonts: they are GPL, and browsers have their own. */
const FILES = ["LICENSE", "cmaps/*", "iccs/*", "standard_fonts/{Foxit*,LICENSE_FOXIT}", "wasm/!(*quickjs*|*QUICKJS)"];

/** Serves the files that PDF.js fetches by name when a document needs them, at `import.meta.env.PDFJS_FILES`. */
export function pdfjsFiles(): Plugin {
  return {
    name: "pdfjs-files",
    config(_, { command }) {
      const address = command === "build" ? `/${FOLDER}` : `/@fs/${normalizePath(PACKAGE)}`;
      return { define: { "import.meta.env.PDFJS_FILES": JSON.stringify(address) } };
    },
    generateBundle() {
      for (const file of globSync(FILES, { cwd: PACKAGE })) {
        const source = readFileSync(join(PACKAGE, file));
        this.emitFile({ type: "asset", fileName: `${FOLDER}/${normalizePath(file)}`, source });
      }
    },
  };
}
