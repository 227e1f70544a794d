import { Problem } from "../../errors.ts";
import { DocumentBuilder } from "../document-builder.ts";
import { appendHtml } from "../html.ts";
import { isoDateOf } from "../written-date.ts";
import { partsReader, resolvePath } from "./parts.ts";
import { propertyOf } from "./properties.ts";
import { findAll, textOf } from "./xml.ts";

const UNKNOWN = /^(unknown( title| author)?|untitled)$/i;

export const readEpub = partsReader("epub", async (file, parts) => {
  const [{ attributes: { "full-path": path = "" } = {} } = {}] = findAll(
    await parts.require("META-INF/container.xml"),
    "rootfile",
  );
  const book = await parts.require(path);
  const items = new Map(findAll(book, "item").map(({ attributes }) => [attributes.id, attributes]));
  const chapters = findAll(book, "itemref")
    .map(({ attributes }) => items.get(attributes.idref))
    .filter((item) => item?.["media-type"]?.includes("html") && !item.properties?.split(" ").includes("nav"))
    .map((item) => resolvePath(path, item?.href ?? ""));

  // Fonts are listed here too when they are only obfuscated.
  const locked = findAll(await parts.read("META-INF/encryption.xml"), "CipherReference");
  const lockedPaths = new Set(locked.map(({ attributes }) => resolvePath("", attributes.URI ?? "")));
  if (chapters.some((chapter) => lockedPaths.has(chapter)))
    throw new Problem("invalid", "it is encrypted with DRM; use a copy without it");

  // EPUB 2 names its contents page in the guide. A link into a page means that the page holds more.
  const guide = findAll(book, "reference").map(({ attributes: { type, href = "" } }) => ({ type, href }));
  const contents = guide.find(({ type, href }) => type === "toc" && !href.includes("#"));
  const contentsPath = contents && chapters.length > 1 && resolvePath(path, contents.href);

  const builder = new DocumentBuilder();
  const authors = findAll(book, "creator")
    .map((creator) => textOf(creator).replace(/\s+/g, " ").trim())
    .filter((name) => name && !UNKNOWN.test(name));
  for (const chapter of new Set(chapters)) {
    if (chapter === contentsPath) continue;
    const xhtml = await parts.zip.textOf(chapter);
    if (xhtml === undefined) file.leaveOut(chapter, "it is missing");
    else appendHtml(builder, xhtml);
  }
  const stated = propertyOf(book, "title");
  const { title, blocks } = builder.finish(UNKNOWN.test(stated) ? undefined : stated, file.fallbackTitle);
  if (blocks.length > 0 && authors.length > 0) {
    builder.add({ kind: "heading", level: 1 }, "About this book");
    builder.add({ kind: "paragraph" }, `Author: ${authors.join("; ")}`);
  }
  const modified = findAll(book, "meta").find(({ attributes }) => attributes.property === "dcterms:modified");
  // Calibre writes the year 101 for an unknown date.
  const date = [propertyOf(book, "date"), textOf(modified).trim()]
    .filter((date) => !date.startsWith("0"))
    .map(isoDateOf)
    .find(Boolean);
  return { document: builder.finish(title, file.fallbackTitle), date };
});
