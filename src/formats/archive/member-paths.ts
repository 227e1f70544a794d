import { isUtf8 } from "node:buffer";
import { storable } from "../../text/storable.ts";
import { decode, encodingOf } from "../decode.ts";
import type { PackedFile } from "../zip.ts";

/** Windows writes names in the DOS code page of its language. */
const DOS_CODE_PAGES = ["cp850", "cp852", "cp866", "cp932", "gb18030", "cp949", "big5hkscs"];

export interface Member {
  packed: PackedFile;
  /** Its folders and its name. Nothing is ever written to this path. */
  segments: string[];
}

export function membersOf(files: PackedFile[]): Member[] {
  const legacy = files.filter(hasLegacyName);
  const sample = Buffer.concat(legacy.slice(0, 1000).flatMap(({ rawFilename }) => [rawFilename, Buffer.from("\n")]));
  const encoding = legacy.length > 0 ? encodingOf(sample, DOS_CODE_PAGES) : undefined;
  return files.flatMap((packed) => {
    const path = hasLegacyName(packed) ? decode(packed.rawFilename, encoding) : packed.filename;
    // Older versions of PowerShell write backslashes, also at the end of a folder.
    if (path.endsWith("\\")) return [];
    const segments = storable(path)
      .normalize()
      .split(/[/\\]/)
      .filter((segment) => !/^\.{0,2}$/.test(segment));
    return segments.length > 0 ? { packed, segments } : [];
  });
}

function hasLegacyName({ filenameUTF8, rawFilename }: PackedFile): boolean {
  return !filenameUTF8 && !isUtf8(rawFilename);
}
