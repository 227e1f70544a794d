import { configure, type FileEntry as PackedFile, Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { decode } from "./decode.ts";
import { LIMITS, overLimit } from "./limits.ts";
import { encrypted, type OpenFile } from "./reader.ts";

configure({ useWebWorkers: false });

export type { PackedFile };

/** Nothing is written to disk, so no name can do harm. */
const OPTIONS = { filenameValidation: "tolerant", checkLocalDirectory: false, checkCrc32: true } as const;
const LOCAL_HEADER_BYTES = 30;

/** Office wraps a file with a password in a compound file, and names this stream in it. */
const ENCRYPTED_OFFICE_STREAM = Buffer.from("EncryptedPackage", "utf16le");

/** Lists a ZIP file, or a document that is one. It is refused by its stated sizes, before anything is unpacked. */
export async function openZip(file: OpenFile): Promise<PackedFile[]> {
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
  if (bytes[0] === 0xd0 && bytes.includes(ENCRYPTED_OFFICE_STREAM)) throw encrypted();
  const packed: PackedFile[] = [];
  for await (const entry of new ZipReader(new Uint8ArrayReader(file.bytes), OPTIONS).getEntriesGenerator()) {
    if (entry.directory) continue;
    if (packed.push(entry) > LIMITS.packedFiles) throw overLimit("its number of files is", LIMITS.packedFiles);
    file.countUnpacked(entry.uncompressedSize);
  }
  if (overlap(packed)) throw new Error("its files overlap");
  return packed;
}

function overlap(files: PackedFile[]): boolean {
  let end = 0;
  for (const { offset, compressedSize } of files.toSorted((a, b) => a.offset - b.offset)) {
    if (offset < end) return true;
    end = offset + LOCAL_HEADER_BYTES + compressedSize;
  }
  return false;
}

/** Fails if the file is larger than the archive states, or its checksum differs. */
export async function unpack(packed: PackedFile): Promise<Uint8Array> {
  if (packed.encrypted) throw encrypted();
  return packed.getData(new Uint8ArrayWriter());
}

/** A document's parts by their paths. */
export interface Package {
  paths: string[];
  /** Undefined when there is no such part. */
  bytesOf(path: string): Promise<Uint8Array | undefined>;
  textOf(path: string): Promise<string | undefined>;
}

export async function openPackage(file: OpenFile): Promise<Package> {
  const parts = new Map((await openZip(file)).map((packed) => [packed.filename, packed]));
  const bytesOf = async (path: string) => {
    const packed = parts.get(path);
    file.advance();
    return packed && unpack(packed);
  };
  return { paths: [...parts.keys()], bytesOf, textOf: (path) => bytesOf(path).then((bytes) => bytes && decode(bytes)) };
}
