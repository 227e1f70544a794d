import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { Problem } from "../errors.ts";

/** What people's programs save. With DOS and mainframe code pages to choose from, a lone € is read as Hebrew. */
const ENCODINGS = `ascii utf-8 utf-16 utf-16-le utf-16-be utf-32 cp932 euc_jis_2004 gb18030 big5hkscs cp949 cp874 koi8-r
  iso8859-2 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257`.split(/\s+/);

const [ESCAPE, BRACKET, SPACE] = [0x1b, 0x5b, 0x20];

/** The detector takes "BMW…" for a bitmap and a coloured log for binary. Neither byte bears on the encoding. */
function withoutFalseSigns(byte: number, at: number, bytes: Uint8Array): number {
  const opensWithWord = at === 0 && /\w/.test(String.fromCharCode(byte));
  return opensWithWord || (byte === ESCAPE && bytes[at + 1] === BRACKET) ? SPACE : byte;
}

export function encodingOf(bytes: Uint8Array, candidates = ENCODINGS): string {
  const { encoding } = chardet.detect(bytes.map(withoutFalseSigns), {
    includeEncodings: candidates,
    maxBytes: bytes.length || 1,
  });
  // To the detector this name means either byte order, and to the decoder only little-endian.
  if (encoding === "UTF-16" && bytes[0] === 0xfe) return "utf-16be";
  if (encoding) return encoding;
  throw new Problem("invalid", "it looks like binary data; if it is text, save it as UTF-8 with a byte-order mark");
}

export function decode(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  return iconv.decode(bytes, encoding);
}
