import { expect, test } from "vitest";
import { sentencesOf } from "./sentences.ts";

test("a sentence ends behind its footnote mark", () => {
  const text = "They are due in thirty days.[^1] Late ones cost more.";
  expect(sentencesOf(text).map(({ start, end }) => text.slice(start, end))).toEqual([
    "They are due in thirty days.[^1]",
    "Late ones cost more.",
  ]);
});
