import { expect, test } from "vitest";
import { documentOf, entriesOf } from "../../../test/read-files.ts";
import { zipOf } from "./testing/packages.ts";

const page = (body) => `<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>${body}</body></html>`;
const item = (id, href, more = "") => `<item id="${id}" href="${href}" media-type="application/xhtml+xml" ${more}/>`;
const locking = (path) => ({
  "META-INF/encryption.xml": `<encryption><enc:CipherReference URI="${path}"/></encryption>`,
});

const bookOf = ({ navigation = 'properties="nav"', guide = "", second = "../a.xhtml", parts = {} } = {}) =>
  zipOf({
    "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
    "book/content.opf": `<package>
      <metadata><dc:title>Tides</dc:title><dc:creator>Ines Varga</dc:creator><dc:date>2024-05-06</dc:date></metadata>
      <manifest>${item("nav", "nav.xhtml", navigation)}${item("two", second)}${item("one", "z%20caf%C3%A9.xhtml")}</manifest>
      <spine><itemref idref="nav"/><itemref idref="one"/><itemref idref="two"/></spine>${guide}</package>`,
    "book/nav.xhtml": page("<h1>Contents</h1>"),
    "book/z café.xhtml": page("<h1>Ebb</h1><p>The sea&nbsp;leaves.</p>"),
    "a.xhtml": page("<h1>Flood</h1>"),
    ...parts,
  });

const TEXT = "# Ebb\n\nThe sea leaves.\n\n# Flood\n\n# About this book\n\nAuthor: Ines Varga\n";

test("a book has its chapters in the spine's order, with its title, author and date", async () => {
  expect(await entriesOf("a.epub", bookOf())).toMatchObject([
    { date: "2024-05-06", document: { title: "Tides", text: TEXT } },
  ]);
});

test("EPUB 2's contents page is left out", async () => {
  const book = bookOf({ navigation: "", guide: '<guide><reference type="toc" href="nav.xhtml"/></guide>' });
  expect((await documentOf("a.epub", book)).text).toBe(TEXT);
});

test("DRM is refused, but obfuscated fonts are not", async () => {
  await expect(entriesOf("a.epub", bookOf({ parts: locking("a.xhtml") }))).rejects.toThrow("it is encrypted");
  expect((await documentOf("a.epub", bookOf({ parts: locking("book/font.otf") }))).text).toBe(TEXT);
});

test("a missing chapter is reported", async () => {
  const [, { skipped }] = await entriesOf("a.epub", bookOf({ second: "lost.xhtml" }));
  expect(skipped).toEqual({ name: "a.epub: book/lost.xhtml", reason: "it is missing" });
});
