import * as fc from "fast-check";
import { expect, test } from "vitest";
import { embeddingWindows, readingWindows, truncatedPair } from "./sequences.ts";

const limits = { window: 384, template: { opening: [-1], separator: [-2, -2], closing: [-3], secondType: 1 } };
const tokens = fc.nat(2000).map((length) => Int32Array.from({ length }, (_, index) => index));

test("embedding windows fit, and hold every token once", async () => {
  await fc.assert(
    fc.property(tokens, (text) => {
      const windows = embeddingWindows(text, limits);
      for (const { ids } of windows) expect(ids.length).toBeLessThanOrEqual(limits.window);
      expect(windows.flatMap(({ ids }) => [...ids.subarray(1, -1)])).toEqual([...text]);
    }),
  );
});

test("a pair is cut no more than it must be", async () => {
  await fc.assert(
    fc.property(tokens, tokens, (question, passage) => {
      const { ids } = truncatedPair(question, passage, limits);
      expect(ids).toHaveLength(Math.min(limits.window, question.length + passage.length + 4));
    }),
  );
});

test("reading windows fit, cover the passage, and overlap by more than an answer", async () => {
  await fc.assert(
    fc.property(tokens, tokens, (question, passage) => {
      const windows = readingWindows(question, passage, limits);
      expect([windows[0].from, windows.at(-1).to]).toEqual([0, passage.length]);
      for (const [index, { ids, from, to, at }] of windows.entries()) {
        expect(ids.length).toBeLessThanOrEqual(limits.window);
        expect(ids.slice(at, -1)).toEqual(passage.slice(from, to));
        if (index > 0) expect(windows[index - 1].to - from).toBeGreaterThan(30);
      }
    }),
  );
});
