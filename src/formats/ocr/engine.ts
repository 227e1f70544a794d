import startCore, { type Core, type TessBaseAPI } from "tesseract.js-core/tesseract-core-relaxedsimd-lstm.js";
import { Problem } from "../../errors.ts";
import type { GreyImage } from "../page-words.ts";
import { type OcrLanguages, ocrLanguages, trainedData } from "./languages.ts";

interface Corners {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

export interface Word {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  bbox: Corners;
}

export interface Line {
  words: Word[];
  bbox: Corners;
  baseline: Corners;
  rowAttributes: { rowHeight: number; descenders: number };
}

interface Page {
  blocks: { paragraphs: { lines: Line[] }[] }[];
}

const NEURAL_ENGINE = 1;
const SEGMENTATIONS = { blocks: "3", line: "7", scattered: "11" };

/** Tesseract as WebAssembly, on this thread. Its files are in its own memory, and it has no way to the network. */
export class Engine {
  readonly #core: Core;
  readonly #api: TessBaseAPI;

  constructor(core: Core, { codes, directory }: OcrLanguages) {
    this.#core = core;
    this.#api = new core.TessBaseAPI();
    for (const code of codes) {
      core.FS.writeFile(`/${code}.traineddata`, trainedData(code, directory));
      // Among several languages, one that fails would go unnoticed.
      if (this.#api.Init(null, code, NEURAL_ENGINE) === -1)
        throw new Problem("unavailable", `it needs OCR, but ${code}.traineddata in ${directory} is damaged`);
    }
    this.#api.Init(null, codes.join("+"), NEURAL_ENGINE);
    // The caller turns the page, so that all lines come back level.
    this.#api.SetVariable("textord_tabfind_vertical_text", "0");
  }

  read({ width, height, pixels }: GreyImage, expected: keyof typeof SEGMENTATIONS): Line[] {
    this.#api.SetVariable("tessedit_pageseg_mode", SEGMENTATIONS[expected]);
    this.#core.FS.writeFile("/input", Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]));
    if (this.#api.SetImageFile(1, 0) === 1) throw new Error("the OCR engine cannot take the image");
    this.#api.Recognize(null);
    const page: Page = JSON.parse(this.#api.GetJSONText());
    return page.blocks.flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines));
  }
}

const engines = new WeakMap<OcrLanguages, Engine>();

/** A failed start is not kept, so that a language file that is added later is found. */
export async function sharedEngine(): Promise<Engine> {
  const languages = ocrLanguages();
  const engine = engines.get(languages) ?? new Engine(await startCore({ print() {}, printErr() {} }), languages);
  engines.set(languages, engine);
  return engine;
}
