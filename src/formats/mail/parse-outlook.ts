import type { FieldsData } from "@kenjiuno/msgreader";
import { lookup } from "mime-types";
import { decode } from "../decode.ts";
import { charsetOf, decodeAsDeclared } from "./charsets.ts";
import type { Attachment, Mail, Person } from "./mail.ts";
import { openMessage } from "./open-message.ts";
import { parseMime } from "./parse-mime.ts";
import { rtfBody } from "./rtf-body.ts";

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
