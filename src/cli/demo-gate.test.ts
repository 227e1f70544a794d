import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../test/command.ts";
import { folderWith, newInstall, openApp, writeFiles } from "../../test/fixtures.ts";
import { ingestPaths } from "../app/ingest-paths.ts";

test("the gate passes the demo, and fails it once the right source is outranked", async () => {
  const install = await newInstall();
  const app = await openApp(install);
  const documents = folderWith();
  // `npm run ci` indexes all of it.
  for (const name of ["JIRA_INFRA-1247_AWS_GPU_Quota.md", "Team_Quick_Reference.md"])
    cpSync(join("demo/documents", name), join(documents, name));
  const only = (file) => {
    const whole = JSON.parse(readFileSync(file, "utf8"));
    return JSON.stringify({ ...whole, cases: whole.cases.filter(({ id }) => id === "Q4") });
  };
  const files = folderWith({ "suite.json": only("demo/golden.json"), "baseline.json": only("demo/baseline.json") });
  const gate = async () => {
    await ingestPaths(app, [documents]);
    return run(install, ["eval", join(files, "suite.json"), "--baseline", join(files, "baseline.json")]);
  };

  const healthy = await gate();
  expect(healthy.stdout).toContain("1 of 1 cases");
  expect(healthy.status).toBe(0);

  for (let week = 1; week <= 10; week++) {
    const agenda = `# Agenda, week ${week}\n\nWe have yet to decide who owns the AWS quota issue, and its deadline.`;
    writeFiles(documents, { [`agenda-${week}.md`]: agenda });
  }
  const worse = await gate();
  expect(worse.stdout).toMatch(/^FAIL P0: Success rate/m);
  expect(worse.stdout).toMatch(/^WARN P\d: Recall@5/m);
  expect(worse.stdout).toContain("now failing: Q4");
  // No stage was missing: the figures alone gave it away.
  expect(worse.stdout).not.toContain("degraded");
  expect(worse.status).toBe(1);
});
