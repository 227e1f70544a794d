import { isAscii } from "node:buffer";
import { createRequire } from "node:module";
import type msgreader from "@kenjiuno/msgreader";
import type { FieldsData } from "@kenjiuno/msgreader";
import { encodingOf } from "../decode.ts";

// Loaders disagree on what the default import of this CommonJS package is.
const { default: MsgReader }: typeof msgreader = createRequire(import.meta.url)("@kenjiuno/msgreader");

/** The type in the low half of a property's tag, and the property that holds HTML. */
const [ANSI_STRING, HTML_BODY] = [0x001e, 0x1013];
const ANSI_CODE_PAGE = /^(874|932|936|949|950|125\d)$/;

/** A message that is not in Unicode is parsed twice, since its code page is among its properties. */
export function openMessage(bytes: Uint8Array) {
  const { buffer } = new Uint8Array(bytes);
  const first = readerOf(buffer);
  const streams: { owner: FieldsData; tag: number; raw: Uint8Array }[] = [];
  first.parserConfig = {
    propertyObserver(owner, tag, raw) {
      // Each string is also listed in eight bytes that give its size.
      const isText = (tag & 0xffff) === ANSI_STRING || tag >>> 16 === HTML_BODY;
      if (raw && isText && !(raw.length === 8 && raw.subarray(0, 7).includes(0))) streams.push({ owner, tag, raw });
    },
  };
  const fields = first.getFileData();
  if (!fields.messageClass && !fields.subject && !fields.body) throw new Error("it holds no Outlook message");
  const htmlBytes = streams.find(({ owner, tag }) => owner === fields && tag >>> 16 === HTML_BODY)?.raw;
  const strings = streams.filter(({ tag }) => tag >>> 16 !== HTML_BODY).map(({ raw }) => raw);
  if (strings.every((raw) => isAscii(raw))) return { reader: first, fields, htmlBytes };

  const stated = [fields.messageCodepage, fields.internetCodepage].find((page) => ANSI_CODE_PAGE.test(`${page}`));
  const reader = readerOf(buffer);
  reader.parserConfig = {
    ansiEncoding: stated ? `cp${stated}` : encodingOf(Buffer.concat(strings).map((byte) => byte || 0x0a)),
  };
  return { reader, fields: reader.getFileData(), htmlBytes };
}

/** In a download that stopped, zeros chain a sector to itself, and the library would follow until memory ran out. */
function readerOf(buffer: ArrayBuffer) {
  const reader = new MsgReader(buffer);
  const sectors: { getNextBlockInner(sector: number, table: number[]): number } = Reflect.get(reader, "reader");
  const next = sectors.getNextBlockInner.bind(sectors);
  // The smallest sector has 64 bytes, and none is read more than a few times.
  let steps = 10_000 + buffer.byteLength / 8;
  sectors.getNextBlockInner = (sector, table) => {
    if (--steps < 0) throw new Error("its sectors run in a circle");
    return next(sector, table);
  };
  return reader;
}
