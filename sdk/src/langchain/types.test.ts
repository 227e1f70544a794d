import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("the library's real objects compile under strict TypeScript", () => {
  const cwd = new URL("testing", import.meta.url);
  const { stdout, status } = spawnSync("npx --no -- tsc -p .", { cwd, shell: true, encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
