import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readText } from "../formats/read-file.ts";
import { passageOf, readableUnit } from "../sources/chunk.ts";
import { chunkDocument } from "./chunker.ts";
import { estimateTokens } from "./units.ts";

const markdown = (source) => readText("markdown", source, "Untitled").document;

test("chunks follow headings and carry their path", () => {
  const document = markdown(
    "# Leave\n\n## Sick\n\nTwelve days.\n\n### Notes\n\nFrom day four.\n\n## Parental\n\nEighteen weeks.",
  );
  const chunks = chunkDocument(document);
  expect(chunks.map((chunk) => chunk.headingPath)).toEqual([
    ["Leave", "Sick"],
    ["Leave", "Sick", "Notes"],
    ["Leave", "Parental"],
  ]);
  expect(passageOf(document.title, chunks[1])).toBe("Leave > Sick\nNotes\n\nFrom day four.");
});

test("every row of a long table keeps its header", () => {
  const rows = Array.from({ length: 200 }, (_, at) => `| Town${at} | ${at} |`);
  const chunks = chunkDocument(markdown(`| City | Limit |\n|---|---|\n${rows.join("\n")}\n\nAfterword.`));
  const read = chunks.flatMap((chunk) =>
    chunk.units.filter((unit) => unit.kind === "row").map((unit) => readableUnit(chunk, unit)),
  );
  expect(chunks.length).toBeGreaterThan(5);
  expect(read).toEqual(rows.map((_, at) => `City: Town${at}; Limit: ${at}`));
  expect(chunks.at(-1)).toMatchObject({ text: "Afterword.", tableHeader: null });
});

test("chunks are exact ranges that fit the window, in order, and leave nothing out", async () => {
  const word = fc.constantFrom(
    "leave",
    "Approval.",
    "internationalisation",
    "12,500",
    "年假。",
    "😀",
    "x".repeat(900),
    "a-b-c-d",
  );
  const prose = fc.array(word, { minLength: 1, maxLength: 150, size: "max" }).map((words) => words.join(" "));
  const block = fc.oneof(
    prose,
    prose.map((text) => `- ${text}`),
    prose.map((text) => `\`\`\`\n${text}\n\`\`\``),
    prose.map((text) => `| A | B |\n|-|-|\n| ${text} | z |\n| y | z |`),
    fc.constantFrom("# One", "## Two", "### Three"),
  );
  await fc.assert(
    fc.property(fc.array(block), (blocks) => {
      const document = markdown(blocks.join("\n\n"));
      const covered = new Uint8Array(document.text.length);
      let previousEnd = 0;
      for (const chunk of chunkDocument(document)) {
        expect(chunk.text).toBe(document.text.slice(chunk.charStart, chunk.charEnd));
        expect(chunk.text.isWellFormed()).toBe(true);
        expect(chunk.charStart).toBeGreaterThanOrEqual(previousEnd);
        expect(estimateTokens(passageOf(document.title, chunk))).toBeLessThanOrEqual(254);
        for (const unit of chunk.units) covered.fill(1, chunk.charStart + unit.start, chunk.charStart + unit.end);
        previousEnd = chunk.charEnd;
      }
      const body = document.blocks.filter((one) => one.kind !== "heading");
      const leftOut = body.flatMap(({ start, end }) =>
        document.text
          .slice(start, end)
          .split("")
          .filter((_, at) => !covered[start + at]),
      );
      expect(leftOut.join("").trim()).toBe("");
    }),
    { seed: 1, numRuns: 60 },
  );
});
