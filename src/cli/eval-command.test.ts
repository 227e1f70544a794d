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

test("gates an empty store against a baseline file, which a failed run does not replace", async () => {
  const cases = [{ question: "How long is parental leave?", requiredValues: ["18 weeks"] }];
  const folder = folderWith({ "suite.jsonl": jsonLines(cases) });
  const [suite, baseline, junit] = ["suite.jsonl", "baseline.json", "junit.xml"].map((name) => join(folder, name));
  const install = await newInstall();
  await run(install, ["ingest", folderWith({ "leave.md": HANDBOOK["leave.md"] })]);

  const first = await run(install, ["eval", suite, "--save-baseline", baseline, "--json"]);
  expect(first.status).toBe(0);
  expect(JSON.parse(first.stdout)).toMatchObject({ isBaseline: true, gate: { status: "PASS" } });
  const saved = readFileSync(baseline, "utf8");
  expect(saved).not.toMatch(/[\da-f]{8}-[\da-f]{4}|\d{4}-\d\d-\d\d|\//);

  const options = ["--baseline", baseline, "--save-baseline", baseline, "--junit", junit];
  const failed = await run(await newInstall(), ["eval", suite, ...options]);
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringContaining("Success rate fell from 100% to 0%.") });
  expect(readFileSync(junit, "utf8")).toContain('tests="2" failures="2"');
  expect(readFileSync(baseline, "utf8")).toBe(saved);
});
