/** The part of Tesseract's C++ API that is used here. The package has no types of its own. */
declare module "tesseract.js-core/tesseract-core-relaxedsimd-lstm.js" {
  export interface TessBaseAPI {
    /** Returns -1 if no language could be loaded. */
    Init(folder: null, languages: string, engineMode: number): number;
    SetVariable(name: string, value: string): boolean;
    /** Reads the file `/input`. Returns 1 if it cannot. */
    SetImageFile(exifOrientation: number, radians: number): number;
    Recognize(monitor: null): number;
    GetJSONText(): string;
  }

  export interface Core {
    FS: { writeFile(path: string, bytes: Uint8Array): void };
    TessBaseAPI: new () => TessBaseAPI;
  }

  export default function startCore(output: { print(): void; printErr(): void }): Promise<Core>;
}
