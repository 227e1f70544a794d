import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Problem } from "../../errors.ts";

export interface OcrLanguages {
  /** Tesseract's codes, such as `eng` and `chi_sim`. */
  codes: string[];
  /** Holds a `CODE.traineddata` for each. English is built in. */
  directory: string;
}

const BUILT_IN_ENGLISH = "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz";

let chosen: OcrLanguages = { codes: ["eng"], directory: "" };

/** Holds for the whole process. */
export function setOcrLanguages(languages: OcrLanguages): void {
  chosen = languages;
}

export function ocrLanguages(): OcrLanguages {
  return chosen;
}

export function trainedData(code: string, directory: string): Uint8Array {
  const path = join(directory, `${code}.traineddata`);
  if (directory && existsSync(path)) return readFileSync(path);
  if (code === "eng") return gunzipSync(readFileSync(createRequire(import.meta.url).resolve(BUILT_IN_ENGLISH)));
  throw new Problem("unavailable", `it needs OCR, and TRACEPILOT_OCR_LANGUAGES names ${code}, but ${path} is missing`);
}
