import { expect, test } from "vitest";
import { taggedSpans } from "./tagged-spans.ts";

const TAGS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"];

test("a word's first piece decides its tag, and a name ends with its line", () => {
  const text = "Ana Ruiz Bo\nChen left Turin";
  const pieces = "Ana:B-PER Ru:I-PER iz:O Bo:B-PER Chen:I-PER le:O ft:B-LOC Turin:I-LOC"
    .split(" ")
    .map((piece) => piece.split(":"));
  const offsets = Int32Array.from(
    pieces.flatMap(([piece]) => [text.indexOf(piece), text.indexOf(piece) + piece.length]),
  );
  const logits = pieces.flatMap(([, tag]) => TAGS.map((other) => (other === tag ? Math.log(16) : 0)));
  const spans = taggedSpans(text, logits, offsets, TAGS);
  expect(spans.map(({ start, end, tag }) => `${text.slice(start, end)}:${tag}`)).toEqual([
    "Ana Ruiz:PER",
    "Bo:PER",
    "Chen:PER",
    "Turin:LOC",
  ]);
  expect(spans[0].probability).toBeCloseTo(0.8);
});
