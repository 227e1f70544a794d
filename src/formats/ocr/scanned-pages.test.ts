import { expect, onTestFinished, test, vi } from "vitest";
import { documentOf } from "../../../test/read-files.ts";
import { renderPage } from "../pdf/testing/render-page.ts";
import { rule, text, writePdf } from "../pdf/testing/write-pdf.ts";
import { sharedEngine } from "./engine.ts";
import { eraseRules } from "./erase-rules.ts";
import { edit, toGrey } from "./grey-image.ts";
import { likelyTurns } from "./likely-turns.ts";
import { overlookedWords } from "./overlooked-words.ts";
import { lookAgain } from "./second-look.ts";

async function watchEngine() {
  const engine = await sharedEngine();
  const read = vi.spyOn(engine, "read");
  onTestFinished(() => read.mockRestore());
  return { engine, firstImage: () => read.mock.calls[0][0] };
}

test("a coarse scan is read at its own resolution, and close amounts stay in their columns", async () => {
  const rows = [
    ["Item", "March", "April"],
    ["Pump", "492.09", "545.51"],
    ["Valve", "534.03", "428.11"],
  ];
  const content = rows.flatMap((cells, at) => cells.map((cell, x) => text([72, 140, 178][x], 300 + 14 * at, cell)));
  const scan = await renderPage(content, 150);
  const { firstImage } = await watchEngine();
  const document = await documentOf("a.pdf", writePdf([{ scan, content: [] }]));
  expect(document.text).toBe(rows.map((cells) => `| ${cells.join(" | ")} |\n`).join(""));
  expect(firstImage().width).toBe(scan.width);
}, 30_000);

test("a grid and a column's rule are erased, but not letters or a banner", async () => {
  const kept = [text(80, 114, "Hill Till"), text(72, 300, "TITLE", { size: 60 }), "72 400 300 16 re f"];
  const rules = [
    ...[100, 120].map((y) => rule(72, y, 400, y)),
    ...[72, 200, 400].map((x) => rule(x, 100, x, 120)),
    rule(500, 200, 500, 600),
  ];
  const [clean, ruled] = [await renderPage(kept, 150), await renderPage([...kept, ...rules], 150)];
  expect(Buffer.compare(eraseRules(ruled).pixels, clean.pixels)).toBe(0);
});

test("columns whose lines are not level do not pass for a skewed page", async () => {
  const column = (x, y) =>
    Array.from({ length: 40 }, (_, at) =>
      text(x, y + 12 * at, "The night shift counted every pallet in the cold room"),
    );
  const page = await renderPage([...column(60, 100), ...column(310, 104)], 100);
  const [turn] = likelyTurns(await toGrey(edit(page).rotate(-2, { background: "white" })));
  expect(turn).toBeCloseTo(2, 0);
});

test.each([
  ["24", 96],
  ["2A", 60],
])("a cell that was read as %s, with confidence %d, is read again", async (misread, confidence) => {
  const image = await renderPage([text(72, 72, "2.4", { size: 20 })], 144);
  const word = { text: misread, confidence, bbox: { x0: 144, y0: 114, x1: 200, y1: 145 } };
  const line = { words: [word], rowAttributes: { rowHeight: 38 } };
  await lookAgain(await sharedEngine(), image, [line]);
  expect(line.words).toMatchObject([{ text: "2.4" }]);
});

test("the paper's grain is not searched for overlooked words", async () => {
  const [width, height] = [200, 200];
  const pixels = Uint8Array.from({ length: width * height }, (_, at) => (at % width < 4 ? 0 : 235 + (at % 17)));
  const { engine, firstImage } = await watchEngine();
  expect(overlookedWords(engine, { width, height, pixels }, [{ left: 0, top: 0, right: 9, bottom: 150 }])).toEqual([]);
  expect(new Set(firstImage().pixels)).toEqual(new Set([0, 255]));
});
