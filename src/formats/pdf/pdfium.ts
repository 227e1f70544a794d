import { init, type Methods, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { Problem } from "../../errors.ts";

const SCRATCH_BYTES = 64;

/** PDFium's C interface, and the means to read what its functions write to memory. */
export class Pdfium {
  readonly api: WrappedPdfiumModule;
  /** The address to pass for results of up to 16 numbers. The next call overwrites them. */
  readonly out: number;

  constructor(api: WrappedPdfiumModule) {
    this.api = api;
    api.PDFiumExt_Init();
    this.out = this.allocate(SCRATCH_BYTES);
  }

  /** Not to be kept: the view is replaced whenever the memory grows. */
  get memory(): Uint8Array {
    return this.api.pdfium.HEAPU8;
  }

  /** A function of numbers without the package's wrapper, which takes longer than a call for one glyph does. */
  direct(name: keyof Methods): (...numbers: number[]) => number {
    return Reflect.get(this.api.pdfium.wasmExports, name);
  }

  allocate(bytes: number): number {
    const address = this.api.pdfium.wasmExports.malloc(bytes);
    if (!address) throw new Error("out of memory");
    return address;
  }

  free(address: number): void {
    this.api.pdfium.wasmExports.free(address);
  }

  float(index: number): number {
    return this.api.pdfium.HEAPF32[(this.out >>> 2) + index] ?? 0;
  }

  double(index: number): number {
    return this.api.pdfium.HEAPF64[(this.out >>> 3) + index] ?? 0;
  }

  integer(index: number): number {
    return this.api.pdfium.HEAP32[(this.out >>> 2) + index] ?? 0;
  }

  /** For the functions that return the size of a string when they are given no room for it. */
  text(write: (address: number, size: number) => number, encoding: "utf16le" | "latin1" = "utf16le"): string {
    const size = write(0, 0);
    if (size === 0) return "";
    const address = this.allocate(size);
    write(address, size);
    const text = Buffer.from(this.memory.buffer, address, size).toString(encoding);
    this.free(address);
    return text.replaceAll("\0", "");
  }
}

let shared: Promise<Pdfium> | undefined;

export async function withPdfium<Result>(work: (pdfium: Pdfium) => Promise<Result>): Promise<Result> {
  shared ??= init({ print() {}, printErr() {} }).then((api) => new Pdfium(api));
  try {
    return await work(await shared);
  } catch (error) {
    // After a crash its memory may be in any state, so the next file gets a new one.
    if (!(error instanceof Problem)) shared = undefined;
    throw error;
  }
}
