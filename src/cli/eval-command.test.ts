import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../test/command.ts";
import { folderWith, HANDBOOK, jsonLines, newInstall } from "../../test/fixtures.ts";
import { mockProvider, using } from "../../test/mock-provider.ts";

test("prints the comparison and writes its CSV, but compares nothing with a degraded baseline", async () => {
  const install = await newInstall();
  const folder = folderWith({
    "suite.jsonl": jsonLines([{ question: "How long is parental leave?", gold: ["leave.md"] }]),
  });
  const [suite, csv] = [join(folder, "suite.jsonl"), join(folder, "out.csv")];
  await run(install, ["ingest", folderWith(HANDBOOK)]);

  const fair = await run(install, ["eval", "--compare", "vector", suite, "--csv", csv]);
  expect(fair.status).toBe(0);
  expect(fair.stdout).toMatch(/\(all\) +vector +1 +100\.0 [\s\S]*The vector search needs 1 passage and \d+ tokens/);
  expect(readFileSync(csv, "utf8")).toContain('"vector recall@5"');

  const unembedded = { ...install, ...using(await mockProvider(), "TRACEPILOT_EMBEDDING_MODEL") };
  const degraded = await run(unembedded, ["eval", suite, "--compare", "vector,keywords"]);
  expect(degraded.status).toBe(1);
  expect(degraded.stdout).toMatch(/vector \(degraded\).*not compared[\s\S]*not a fair measure/);
  expect(degraded.stdout).not.toContain("search needs");

  expect(await run(install, ["eval", suite, "--csv", suite])).toMatchObject({
    status: 1,
    stderr: "--csv would overwrite the suite.\n",
  });
});
