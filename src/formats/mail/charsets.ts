import { isAscii, isUtf8 } from "node:buffer";

/** Undefined for a label that is unknown, or that mailers put on text in any encoding. */
export function decodeAsDeclared(bytes: Uint8Array, label: string | undefined): string | undefined {
  if (!label || /ascii|utf/i.test(label) || (isUtf8(bytes) && !isAscii(bytes))) return undefined;
  try {
    return new TextDecoder(label).decode(bytes);
  } catch {
    return undefined;
  }
}

const CODE_PAGES: Record<number, string> = {
  932: "shift_jis",
  936: "gbk",
  949: "euc-kr",
  950: "big5",
  20866: "koi8-r",
  21866: "koi8-u",
  50220: "iso-2022-jp",
  50221: "iso-2022-jp",
  50222: "iso-2022-jp",
  51932: "euc-jp",
  51949: "euc-kr",
  54936: "gb18030",
};

/** The label of a code page that Windows numbers. */
export function charsetOf(codePage = 0): string {
  const isoPart = codePage - 28_590;
  return CODE_PAGES[codePage] ?? (isoPart >= 1 && isoPart <= 15 ? `iso-8859-${isoPart}` : `windows-${codePage}`);
}
