import type { Document } from "../../text/document.ts";
import { DocumentBuilder } from "../document-builder.ts";
import { appendHtml } from "../html.ts";
import { readText } from "../read-text.ts";
import type { Content, OpenFile } from "../reader.ts";
import { addAttachments } from "./attachments.ts";
import type { Mail, Person } from "./mail.ts";
import { refuseSealed } from "./sealed.ts";

/** One document, of the head, the body and then each attachment. */
export async function mailDocument(file: OpenFile, mail: Mail): Promise<Content> {
  refuseSealed(mail);
  const builder = new DocumentBuilder();
  const subject = oneLine(mail.subject ?? "");
  if (subject) builder.add({ kind: "heading", level: 1 }, subject);
  const head = { From: listed(mail.from), To: listed(mail.to), Cc: listed(mail.cc), Date: mail.date, ...mail.details };
  for (const [field, value] of Object.entries(head)) {
    if (value?.trim()) builder.add({ kind: "paragraph" }, `${field}: ${oneLine(value)}`);
  }
  addBody(builder, mail);
  await addAttachments(builder, file, mail.attachments);
  const sent = new Date(mail.date ?? Number.NaN);
  return {
    document: builder.finish(subject || file.fallbackTitle, file.fallbackTitle),
    date: Number.isNaN(sent.getTime()) ? undefined : sent.toISOString(),
  };
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function listed(people: Person[]): string {
  return people
    .map(({ name, address }) => (name && address && name !== address ? `${name} <${address}>` : address || name))
    .filter(Boolean)
    .join("; ");
}

/** HTML has the tables and lists, but either form may be a stub that points to the other. */
function addBody(builder: DocumentBuilder, { html = "", text = "" }: Mail): void {
  const plain = readText("text", text, "").document;
  if (2 * lettersIn(readText("html", html, "").document) > lettersIn(plain)) appendHtml(builder, html);
  else for (const { start, end, ...shape } of plain.blocks) builder.add(shape, plain.text.slice(start, end));
}

/** Plain text spells out the addresses that HTML hides in its links. */
function lettersIn({ text }: Document): number {
  return text.replace(/https?:\S+/g, "").replace(/[^\p{L}\p{N}]+/gu, "").length;
}
