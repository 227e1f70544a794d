import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import sharp from "sharp";
import { expect, test } from "vitest";
import { documentOf, entriesOf, locationIn } from "../../../test/read-files.ts";
import { zipOf } from "../archive/testing/zip-of.ts";

const HEAD = "From: Ana Ruiz <ana@example.com>\r\nSubject: Fees\r\n";
const part = (type, content, disposition = "inline") =>
  `Content-Type: ${type}\r\nContent-Disposition: ${disposition}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString("base64")}`;
const attached = (name, type, content) => part(type, content, name ? `attachment; filename="${name}"` : "attachment");
const multipart = (kind, ...parts) =>
  `Content-Type: multipart/${kind}; boundary=${kind}\r\n\r\n${parts.map((one) => `--${kind}\r\n${one}\r\n`).join("")}--${kind}--`;
const mailWith = (...parts) => HEAD + multipart("mixed", part("text/plain", "See below."), ...parts);
const bodyOf = async (mime) => (await documentOf("a.eml", HEAD + mime)).text.split("\n\n").slice(2).join("\n\n").trim();

const PLAIN = `From: =?iso-8859-1?Q?Ren=E9_Roy?= <rene@example.com>
To: "Ruiz, Ana" <ana@example.com>, Crew: bo@example.com;
Cc: cy@example.com
Bcc: secret@example.com
Date: Tue, 3 Mar 2026 23:30:00 -0600
Subject: =?utf-8?Q?Caf=C3=A9?=
 fees

They rose by 4 €.
`;

test("a mail has its subject, people and date, and never its Bcc", async () => {
  const [{ document, date }] = await entriesOf("a.eml", PLAIN);
  expect([document.title, date]).toEqual(["Café fees", "2026-03-04T05:30:00.000Z"]);
  expect(document.text.trim().split("\n\n")).toEqual([
    "# Café fees",
    "From: René Roy <rene@example.com>",
    "To: Ruiz, Ana <ana@example.com>; bo@example.com",
    "Cc: cy@example.com",
    "Date: Tue, 3 Mar 2026 23:30:00 -0600",
    "They rose by 4 €.",
  ]);
});

test.each([
  ["with CRLF", "a.eml", PLAIN.replaceAll("\n", "\r\n")],
  ["with a byte-order mark", "a.eml", `\uFEFF${PLAIN}`],
  ["below an empty line", "a.eml", `\n${PLAIN}`],
  ["from a mailbox", "a.eml", `From rene@example.com Tue Mar  3 23:30:00 2026\n${PLAIN}`],
  ["in UTF-16", "a.eml", iconv.encode(PLAIN, "utf16")],
  ["in an undeclared code page", "a.eml", iconv.encode(PLAIN, "cp1252")],
  ["under Outlook's extension", "A.MSG", PLAIN],
])("a mail saved %s reads the same", async (_, name, saved) => {
  expect(await documentOf(name, saved)).toEqual(await documentOf("a.eml", PLAIN));
});

test("the body is read once, in the form that holds it", async () => {
  const either = (text, html) => bodyOf(multipart("alternative", part("text/plain", text), part("text/html", html)));
  expect(await either("Rope 120", "<ul><li>Rope 120</ul>")).toBe("- Rope 120");
  expect(await either("Rope is dearer since March.", "<img src=cid:a>Hi")).toBe("Rope is dearer since March.");
  expect(await bodyOf(part("text/plain; format=flowed", "Rope is \r\ndearer."))).toBe("Rope is dearer.");
  expect(await bodyOf("Content-Type: text/plain; charset=us-ascii\r\n\r\nGröße 5 €")).toBe("Größe 5 €");
  expect(await bodyOf(part("text/plain; charset=iso-2022-jp", '\x1b$B$"$$\x1b(B'))).toBe("あい");
});

test("attachments join the mail, and locations name them", async () => {
  const document = await documentOf(
    "a.eml",
    mailWith(
      attached("prix.txt", "text/plain; charset=iso-8859-15", iconv.encode("Le bœuf: 4 €", "iso-8859-15")),
      attached("prix.txt", "text/plain; charset=us-ascii", "Second café"),
      attached(undefined, "text/html", "<p>Nameless page"),
      attached("all.zip", "application/octet-stream", zipOf([["in/b.md", "Packed note"]])),
      `Content-Type: message/rfc822\r\n\r\n${PLAIN}`,
    ),
  );
  const phrases = ["See below", "Le bœuf: 4 €", "Second café", "Nameless page", "Packed note", "They rose"];
  expect(phrases.map((phrase) => locationIn(document, phrase).attachment)).toEqual([
    undefined,
    "prix.txt",
    "prix (2).txt",
    "attachment.html",
    "all.zip/in/b.md",
    "attachment.eml",
  ]);
  expect(document.text).not.toContain("secret@");
});

test("an attachment that cannot be read is named, and a signature is not", async () => {
  const [{ document }, ...rest] = await entriesOf(
    "a.eml",
    mailWith(
      attached("song.mp3", "audio/mpeg", "ID3"),
      attached("broken.zip", "application/zip", "PK"),
      attached("locked.zip", "application/zip", zipOf([["a.txt", "text", { flags: 1 }]])),
      attached("server.pem", "text/plain", "A private key"),
      attached("empty.txt", "text/plain", " "),
      attached("smime.p7s", "application/pkcs7-signature", "0"),
    ),
  );
  expect(document.text).toMatch(/See below\.\n$/);
  expect(rest.map(({ skipped }) => `${skipped.name}: ${skipped.reason}`)).toEqual([
    "a.eml: song.mp3: .mp3 files are not supported",
    expect.stringContaining("a.eml: broken.zip: it is damaged"),
    expect.stringContaining("a.eml: locked.zip: a.txt: it is encrypted"),
    "a.eml: server.pem: it may hold a key or password",
    "a.eml: empty.txt: it holds no text",
  ]);
});

test("a pasted screenshot is read, and a logo is passed over", async () => {
  const notice = readFileSync(new URL("../ocr/testing/notice.png", import.meta.url));
  const logo = await sharp(notice).extract({ left: 0, top: 20, width: 155, height: 36 }).toBuffer();
  const entries = await entriesOf("a.eml", mailWith(part("image/png", logo), part("image/png", notice)));
  expect(entries).toHaveLength(1);
  expect(entries[0].document.text.match(/The harbour/g)).toHaveLength(1);
});

test.each([
  [attached("smime.p7m", "application/pkcs7-mime; smime-type=enveloped-data", "0"), "it is encrypted"],
  [
    multipart("encrypted", part("application/pgp-encrypted", "Version: 1"), part("application/octet-stream", "0")),
    "it is encrypted",
  ],
  [part("text/plain", "-----BEGIN PGP MESSAGE-----\n\nhQEM"), "it is encrypted"],
  [part("application/pkcs7-mime", Buffer.from("308006092a864886f70d010702", "hex")), "wrapped in an S/MIME signature"],
])("a sealed body is refused (%#)", async (mime, cause) => {
  await expect(entriesOf("a.eml", HEAD + mime)).rejects.toThrow(cause);
});

test.each(["Just some words.\n\nAnd more.", "%PDF-1.7\n1 0 obj", "\n"])("%j is no mail", async (content) => {
  await expect(entriesOf("a.eml", content)).rejects.toThrow("it is damaged, or is not a mail");
});

test("a web page saved as one file is read as the page", async () => {
  const page =
    HEAD + multipart("related", part("text/html", "<title>Tides</title><p>High at six."), part("text/css", "p {}"));
  expect(await documentOf("a.mhtml", page)).toMatchObject({ title: "Tides", text: "High at six.\n" });
});
