import { expect, test } from "vitest";
import { describeOmissions } from "./source-commands.ts";

test("a file's name cannot add a line to the report", () => {
  const files = [{ name: "a\n0 failed.md", reason: "it is damaged" }];
  expect(describeOmissions({ skipped: files, failed: files }).join("\n").split("\n")).toHaveLength(2);
});
