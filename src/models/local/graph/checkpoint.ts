import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { z } from "zod";
import { UnusableModelError } from "../errors.ts";

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 100_000_000;

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int().nonnegative()),
  data_offsets: z.tuple([z.int().nonnegative(), z.int().nonnegative()]),
});
type Entry = z.infer<typeof entrySchema>;

export interface FloatTensor {
  shape: number[];
  values: Float32Array;
}

/** A safetensors file, read one tensor at a time under names that are the same in every family. */
export class Checkpoint {
  readonly #file: number;
  readonly #dataStart: number;
  readonly #entries = new Map<string, Entry>();

  constructor(path: string) {
    this.#file = openSync(path, "r");
    const fileBytes = fstatSync(this.#file).size;
    const headerBytes = Number(new DataView(this.#bytes(0, LENGTH_BYTES)).getBigUint64(0, true));
    if (headerBytes > Math.min(MAX_HEADER_BYTES, fileBytes)) throw damaged("it has no header");
    this.#dataStart = LENGTH_BYTES + headerBytes;
    for (const [name, entry] of parseHeader(this.#bytes(LENGTH_BYTES, headerBytes))) {
      if (this.#dataStart + entry.data_offsets[1] > fileBytes) throw damaged("it is cut short");
      this.#entries.set(commonName(name), entry);
    }
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  tensor(name: string): FloatTensor {
    const entry = this.#entries.get(name);
    if (!entry) throw new UnusableModelError(`its model.safetensors lacks the tensor ${name}.`);
    const [start, end] = entry.data_offsets;
    const values = toFloat32(this.#bytes(this.#dataStart + start, end - start), entry.dtype);
    if (values.length !== entry.shape.reduce((count, side) => count * side, 1)) throw damaged(`${name} is misshapen`);
    return { shape: entry.shape, values };
  }

  close(): void {
    closeSync(this.#file);
  }

  #bytes(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      const read = readSync(this.#file, bytes, filled, length - filled, position + filled);
      if (read === 0) throw damaged("it is cut short");
      filled += read;
    }
    return bytes.buffer;
  }
}

function parseHeader(bytes: ArrayBuffer): [string, Entry][] {
  try {
    const { __metadata__, ...tensors }: Record<string, unknown> = JSON.parse(new TextDecoder().decode(bytes));
    return Object.entries(z.record(z.string(), entrySchema).parse(tensors));
  } catch {
    throw damaged("its header is unreadable");
  }
}

/** Drops the family's prefix, and renames the TensorFlow-era `gamma` and `beta`. */
function commonName(name: string): string {
  return name
    .replace(/^(bert|roberta|deberta)\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}

function toFloat32(bytes: ArrayBuffer, type: string): Float32Array {
  if (type === "F32") return new Float32Array(bytes);
  if (type === "F16") return new Float32Array(new Float16Array(bytes));
  if (type === "BF16")
    return new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer);
  throw new UnusableModelError(`its weights are of type ${type}: only F32, F16 and BF16 are supported.`);
}

function damaged(reason: string): UnusableModelError {
  return new UnusableModelError(`its model.safetensors is damaged: ${reason}.`);
}
