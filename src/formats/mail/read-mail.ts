import { readText } from "../read-text.ts";
import type { DocumentReader } from "../reader.ts";
import { mailDocument } from "./mail-document.ts";
import { parseMime } from "./parse-mime.ts";

const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** Goes by the content, since programs other than Outlook save MIME under `.msg`. */
export const readMail: DocumentReader = async (file) => {
  const isOutlook = COMPOUND_FILE.every((byte, at) => file.bytes[at] === byte);
  const parse = isOutlook ? (await import("./parse-outlook.ts")).parseOutlook : parseMime;
  return mailDocument(file, await parse(file.bytes));
};

/** A web page that a browser or Word saved as one file. Its other parts are styles and pictures. */
export const readWebArchive: DocumentReader = async ({ bytes, fallbackTitle }) => {
  const { html, text = "" } = await parseMime(bytes);
  return readText(html ? "html" : "text", html ?? text, fallbackTitle);
};
