import { crc32, inflateRawSync } from "node:zlib";
import { configure, type FileEntry, Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { Problem } from "../errors.ts";
import { decode } from "./decode.ts";
import { LIMITS, overLimit } from "./limits.ts";
import { encrypted, type OpenFile } from "./reader.ts";

configure({ useWebWorkers: false });

export type PackedFile = FileEntry & { archive: Buffer };

/** Nothing is written to disk, so no name can do harm. */
const OPTIONS = { filenameValidation: "tolerant", checkLocalDirectory: false, checkCrc32: true } as const;
const LOCAL_HEADER_BYTES = 30;
const [STORED, DEFLATED, DEFLATED_64] = [0, 8, 9];

/** Office wraps a file with a password in a compound file, and names this stream in it. */
const ENCRYPTED_OFFICE_STREAM = Buffer.from("EncryptedPackage", "utf16le");

/** Lists a ZIP file, or a document that is one. It is refused by its stated sizes, before anything is unpacked. */
export async function openZip(file: OpenFile): Promise<PackedFile[]> {
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
  if (bytes[0] === 0xd0 && bytes.includes(ENCRYPTED_OFFICE_STREAM)) throw encrypted();
  const packed: PackedFile[] = [];
  let total = 0;
  const entries = new ZipReader(new Uint8ArrayReader(file.bytes), OPTIONS).getEntriesGenerator({
    onprogress(_, stated) {
      total = stated;
    },
  });
  for await (const entry of entries) {
    if (total > LIMITS.packedFiles) throw overLimit("its number of files is", LIMITS.packedFiles);
    if (entry.directory) continue;
    packed.push(Object.assign(entry, { archive: bytes }));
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
  const { archive, offset, compressionMethod, compressedSize, uncompressedSize } = packed;
  if (compressionMethod === DEFLATED_64) return packed.getData(new Uint8ArrayWriter());
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED)
    throw new Problem("invalid", "it is packed by a method that is not supported; pack it again with Deflate");
  // The library's streams take over a millisecond for each file, however small.
  const start = offset + LOCAL_HEADER_BYTES + archive.readUInt16LE(offset + 26) + archive.readUInt16LE(offset + 28);
  const data = archive.subarray(start, start + compressedSize);
  const bytes =
    compressionMethod === STORED || data.length === 0
      ? data
      : inflateRawSync(data, { maxOutputLength: uncompressedSize + 1 });
  if (bytes.length !== uncompressedSize || crc32(bytes) !== packed.crc32) throw new Error("a checksum is wrong");
  return bytes;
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
