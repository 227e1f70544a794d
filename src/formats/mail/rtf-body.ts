import { decompressRTF } from "@kenjiuno/decompressrtf";
import { deEncapsulateSync } from "rtf-stream-parser";
import { decode } from "../decode.ts";
import type { Mail } from "./mail.ts";

/** Outlook often keeps an HTML body only inside RTF. */
export function rtfBody(compressed: Uint8Array): Pick<Mail, "html" | "text"> {
  // The decompressor would run on to the stated size.
  if (Buffer.from(compressed.subarray(0, 4)).readUInt32LE() > compressed.length) throw new Error("its body is cut off");
  const rtf = Buffer.from(decompressRTF(Array.from(compressed))).toString("latin1");
  const isWrapper = /\\from(html|text)/.test(rtf.slice(0, 200));
  const { mode, text } = deEncapsulateSync(Buffer.from(isWrapper ? rtf : asWrappedText(rtf), "latin1"), {
    decode,
    replaceSymbolFontChars: true,
    warn() {},
  });
  return { [mode]: text.toString() };
}

/** The library reads only RTF that wraps something else, and so knows nothing of tables and pictures. */
function asWrappedText(rtf: string): string {
  return rtf
    .replace("\\rtf1", "\\rtf1\\fromtext")
    .replace(/\{\\(?=(info|pict|stylesheet)(?![a-z]))/g, "{\\*\\")
    .replace(/(?<!\\)\\(cell|row)(?![a-z])/g, (_, end) => (end === "cell" ? "\\tab" : "\\par"));
}
