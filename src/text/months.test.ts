import { expect, test } from "vitest";
import { withDatesSpelled } from "./months.ts";

test.each([
  ["Mar-26", " March"],
  ["March", " Mar"],
  ["2026-03-04", " 4 March Mar"],
  ["04.03.2026", " March Mar"],
  ["03/2026", " March Mar"],
  ["03/04/2026", ""],
  ["INV-2026-03", ""],
  ["Market", ""],
])("%s gains the words%s", (text, added) => {
  expect(withDatesSpelled(text)).toBe(text + added);
});
