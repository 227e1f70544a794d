import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { encode } from "bmp-ts";
import sharp from "sharp";
import { expect, test } from "vitest";
import { documentOf, entriesOf, locationIn } from "../../../test/read-files.ts";
import { greyImageOf, openPicture } from "./open-picture.ts";

const notice = readFileSync(new URL("testing/notice.png", import.meta.url));
const line = (number) =>
  sharp(notice)
    .extract({ left: 0, top: 36 * number - 16, width: 400, height: 36 })
    .toBuffer();
const first = await line(1);
const pixelsOf = async (bytes) => (await greyImageOf(openPicture(bytes, 0))).pixels;

async function writtenOnClear(background) {
  const alpha = await sharp(first).greyscale().negate().toColourspace("b-w").toBuffer();
  return sharp({ create: { width: 400, height: 36, channels: 3, background } })
    .joinChannel(alpha)
    .png()
    .toBuffer();
}

test.each([
  ["small.png", () => sharp(first).resize(190).toBuffer()],
  ["black on clear.png", () => writtenOnClear("black")],
  ["white on clear.png", () => writtenOnClear("white")],
])("%s is read", async (name, make) => {
  expect((await documentOf(name, await make())).text).toBe("The harbour opens at seven.\n");
});

test("every format and orientation gives the same picture", async () => {
  const expected = await pixelsOf(first);
  const data = Buffer.from(Array.from(expected, (grey) => [0, grey, grey, grey]).flat());
  for (const bytes of [
    await sharp(first).rotate(270).withMetadata({ orientation: 6 }).jpeg({ quality: 95 }).toBuffer(),
    await sharp(first).webp({ lossless: true }).toBuffer(),
    await sharp(first).gif().toBuffer(),
    encode({ data, width: 400, height: 36, bitPP: 24 }).data,
  ]) {
    const pixels = await pixelsOf(bytes);
    expect(pixels.filter((grey, at) => !(Math.abs(grey - expected[at]) < 30))).toHaveLength(0);
    expect(pixels).toHaveLength(expected.length);
  }
});

test("each page of a fax has its number", async () => {
  const pages = sharp([first, await line(3)], { join: { animated: true } }).toColourspace("b-w");
  const document = await documentOf("FAX.TIF", await pages.tiff({ compression: "ccittfax4", bitdepth: 1 }).toBuffer());
  expect(locationIn(document, "harbour")).toEqual({ page: 1 });
  expect(locationIn(document, "duty officer")).toEqual({ page: 2 });
});

test("a fax at standard resolution gets its proportions back", async () => {
  const fax = sharp(first)
    .resize(1728, 100)
    .tiff({ xres: 204 / 25.4, yres: 98 / 25.4 });
  expect(await greyImageOf(openPicture(await fax.toBuffer(), 0))).toMatchObject({ width: 1728, height: 200 });
});

test("an icon has no text", async () => {
  const icon = await sharp(first).extract({ left: 10, top: 0, width: 56, height: 36 }).toBuffer();
  expect((await documentOf("icon.png", icon)).blocks).toEqual([]);
});

test("too many pixels are refused by the header", async () => {
  const huge = Buffer.from(notice);
  for (const at of [16, 20]) huge.writeUInt32BE(20_000, at);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  await expect(entriesOf("huge.png", huge)).rejects.toThrow("over the limit of 200 megapixels");
});

test("a picture that is cut off is damaged", async () => {
  await expect(entriesOf("cut.png", notice.subarray(0, 900))).rejects.toThrow("it is damaged, or is not an image");
});
