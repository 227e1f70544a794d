import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { toGrey } from "./grey-image.ts";
import { ocrLanguages, setOcrLanguages } from "./languages.ts";
import { recognize } from "./recognize.ts";

const NOTICE = "The harbour opens at seven. Today I paid invoice 20417. Pilots report to the duty officer.";
const picture = (name) => sharp(readFileSync(new URL(`testing/${name}.png`, import.meta.url)));
const textOf = (words) => words.map((word) => word.text).join(" ");

test.each([0, 6, 90, 184])("a scan turned by %d° gives level lines, and boxes on its ink", async (degrees) => {
  const image = await toGrey(picture("notice").rotate(degrees, { background: "white" }));
  const words = await recognize(image);
  expect(textOf(words)).toBe(NOTICE);
  expect(Math.abs(words[4].top - words[0].top)).toBeLessThan(4);
  expect(words[4].left - words[0].left).toBeGreaterThan(200);

  const boxes = words.map((word) => word.asScanned ?? word);
  const isCovered = (x, y) => boxes.some((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
  const strayInk = image.pixels.filter((grey, at) => grey < 100 && !isCovered(at % image.width, at / image.width));
  expect(strayInk).toHaveLength(0);
});

test("text is read on a dark panel and in a shadow", async () => {
  const { width, height, pixels } = await toGrey(picture("notice").extend({ bottom: 20, background: "white" }));
  const shaded = pixels.map((grey, at) => grey * (1 - (0.7 * (at % width)) / width));
  const panel = pixels.map((grey) => 200 - grey * 0.65);
  const words = await recognize({ width, height: 2 * height, pixels: Buffer.concat([shaded, panel]) });
  expect(textOf(words)).toBe(`${NOTICE} ${NOTICE}`);
});

test("an unknown script gives no words, and says so", async () => {
  const leaveOut = vi.fn();
  expect(await recognize(await toGrey(picture("russian")), leaveOut)).toEqual([]);
  expect(leaveOut).toHaveBeenCalledWith(expect.stringContaining("TRACEPILOT_OCR_LANGUAGES"));
});

test("a logo gives no words, and no complaint", async () => {
  const logo = `<svg width="200" height="90"><rect width="200" height="90" fill="white"/><circle cx="45" cy="45" r="25"
    fill="none" stroke="navy" stroke-width="8"/><path d="M90 20l25 50l25-50zM160 20h9v50h-9z"/></svg>`;
  const leaveOut = vi.fn();
  expect(await recognize(await toGrey(sharp(Buffer.from(logo)).removeAlpha()), leaveOut)).toEqual([]);
  expect(leaveOut).not.toHaveBeenCalled();
});

test("a language whose file is missing or damaged is named", async () => {
  const [usual, directory] = [ocrLanguages(), mkdtempSync(join(tmpdir(), "ocr-"))];
  onTestFinished(() => {
    setOcrLanguages(usual);
    rmSync(directory, { recursive: true });
  });
  const image = await toGrey(picture("notice"));
  setOcrLanguages({ codes: ["deu"], directory });
  await expect(recognize(image)).rejects.toThrow(`${join(directory, "deu.traineddata")} is missing`);
  writeFileSync(join(directory, "deu.traineddata"), "an error page");
  await expect(recognize(image)).rejects.toThrow(/deu\.traineddata in .* is damaged/);
});
