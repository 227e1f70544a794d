import { expect, test } from "vitest";
import { numberedLinesOf } from "./anchors.ts";
import { sectionsOf } from "./sections.ts";

test("a page's marker stands where the page begins: inside a paragraph, or before the next row", () => {
  const text = "One two three.\n\n| A |\n| 1 |\n| 2 |";
  const blocks = [
    { kind: "paragraph", start: 0, end: 14 },
    { kind: "header", start: 16, end: 21 },
    { kind: "row", start: 22, end: 27 },
    { kind: "row", start: 28, end: 33 },
  ];
  const anchors = [0, 8, 27].map((start, at) => ({ start, page: at + 1 }));
  const [{ groups }] = sectionsOf({ text, blocks, anchors });
  const textOf = (block) => block && text.slice(block.start, block.end);
  expect(groups.map(({ divider, header, blocks }) => [divider, textOf(header), ...blocks.map(textOf)])).toEqual([
    ["Page 1", undefined, "One two "],
    ["Page 2", undefined, "three."],
    [undefined, "| A |", "| 1 |"],
    ["Page 3", "| A |", "| 2 |"],
  ]);
});

test("lines of code have their numbers in the file, blank ones too", () => {
  const anchors = [
    { start: 0, line: 40 },
    { start: 7, line: 42 },
  ];
  expect(numberedLinesOf("if a:\n\n  b()\n", anchors, { start: 0, end: 13 })).toEqual([
    { start: 0, end: 5, number: 40 },
    { start: 6, end: 6, number: 41 },
    { start: 7, end: 12, number: 42 },
  ]);
});
