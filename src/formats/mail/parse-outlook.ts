import { isAscii } from "node:buffer";
import { createRequire } from "node:module";
import type msgreader from "@kenjiuno/msgreader";
import type { FieldsData } from "@kenjiuno/msgreader";
import { lookup } from "mime-types";
import { decode, encodingOf } from "../decode.ts";
import { charsetOf, decodeAsDeclared } from "./charsets.ts";
import type { Attachment, Mail, Person } from "./mail.ts";
import { parseMime } from "./parse-mime.ts";
import { rtfBody } from "./rtf-body.ts";

// Loaders disagree on what the default import of this CommonJS package is.
const { default: MsgReader }: typeof msgreader = createRequire(import.meta.url)("@kenjiuno/msgreader");

/** The type in the low half of a property's tag, and the property that holds HTML. */
const [ANSI_STRING, HTML_BODY] = [0x001e, 0x1013];
const ANSI_CODE_PAGE = /^(874|932|936|949|950|125\d)$/;

export async function parseOutlook(bytes: Uint8Array): Promise<Mail> {
  const { reader, fields, htmlBytes } = openMessage(bytes);
  const { senderName, senderSmtpAddress, senderEmail, recipients = [], attachments = [] } = fields;
  const recipientsIn = (line: string) =>
    recipients
      .filter(({ recipType = "to" }) => recipType === line)
      .map(({ name, smtpAddress, email }) => personOf(name, smtpAddress, email));
  const head = {
    subject: fields.subject,
    from: [personOf(senderName, senderSmtpAddress, senderEmail)],
    to: recipientsIn("to"),
    cc: recipientsIn("cc"),
    date: /^Date:(.*)/im.exec(fields.headers ?? "")?.[1] ?? fields.clientSubmitTime ?? fields.messageDeliveryTime,
    details: { Start: fields.apptStartWhole, End: fields.apptEndWhole, Location: fields.apptLocation },
  };
  const files = attachments.map((attachment) =>
    attachmentOf(attachment, () => reader.getAttachment(attachment).content),
  );
  // Outlook keeps a signed message whole, as its only attachment.
  const signed = files.find(({ mediaType }) => mediaType === "multipart/signed");
  if (signed) return { ...(await parseMime(signed.bytes())), ...head };
  const html = fields.bodyHtml ?? (htmlBytes && decodeHtml(htmlBytes, fields.internetCodepage));
  return { ...head, ...bodyOf(fields, html), attachments: files };
}

function bodyOf({ body, compressedRtf }: FieldsData, html: string | undefined): Pick<Mail, "html" | "text"> {
  const text = body?.trim() ? body : undefined;
  if (html || !compressedRtf) return { html, text };
  try {
    const rich = rtfBody(compressedRtf);
    return { html: rich.html, text: text ?? rich.text };
  } catch (error) {
    // The text says the same, without the layout.
    if (text) return { text };
    throw error;
  }
}

/** A message that is not in Unicode is parsed twice, since its code page is among its properties. */
function openMessage(bytes: Uint8Array) {
  const { buffer } = new Uint8Array(bytes);
  const first = new MsgReader(buffer);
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
  const reader = new MsgReader(buffer);
  reader.parserConfig = {
    ansiEncoding: stated ? `cp${stated}` : encodingOf(Buffer.concat(strings).map((byte) => byte || 0x0a)),
  };
  return { reader, fields: reader.getFileData(), htmlBytes };
}

function decodeHtml(stream: Uint8Array, codePage: number | undefined): string {
  const bytes = stream.subarray(0, stream.findLastIndex(Boolean) + 1);
  return decodeAsDeclared(bytes, charsetOf(codePage)) ?? decode(bytes);
}

/** Within Exchange an address is a path such as `/O=ACME/OU=…`, which tells a reader nothing. */
function personOf(name: string | undefined, ...addresses: (string | undefined)[]): Person {
  return { name: name?.replace(/^'(.*)'$/, "$1"), address: addresses.find((address) => address?.includes("@")) };
}

function attachmentOf(fields: FieldsData, bytes: () => Uint8Array): Attachment {
  const name = fields.fileName || fields.fileNameShort || fields.name;
  if (fields.innerMsgContent) return { name: `${fields.name || "message"}.msg`, mediaType: "", isInline: false, bytes };
  return {
    name,
    mediaType: fields.attachMimeTag?.toLowerCase() || lookup(name ?? "") || "",
    isInline: Boolean(fields.attachmentHidden || fields.pidContentId),
    // A link to a shared file has no content.
    bytes: fields.dataId === undefined ? () => new Uint8Array() : bytes,
  };
}
