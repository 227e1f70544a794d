import { readFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";

const OFFICE = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${OFFICE}/officeDocument/2006/relationships`;

export const WORD = `xmlns:w="${OFFICE}/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}"
  xmlns:mc="${OFFICE}/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"`;

export const fixture = (name) => readFileSync(new URL(name, import.meta.url));

export const zipOf = (parts) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([path, content]) => [path, Buffer.from(content)])));

/** A fixture with every part passed through `change`, which may return undefined to take it out. */
export function changed(name, change, added = {}) {
  const parts = Object.entries(unzipSync(fixture(name)))
    .filter(([path]) => /\.(xml|rels)$|mimetype/.test(path))
    .map(([path, bytes]) => [path, change(Buffer.from(bytes).toString(), path)]);
  return zipOf({ ...Object.fromEntries(parts.filter(([, text]) => text !== undefined)), ...added });
}

const relationships = (targets) =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships">${targets
    .map(([type, target]) => `<Relationship Id="${target}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

/** `related` has the content of further parts, by "type path". The main part is not where Word puts it. */
export function docxOf(body, related = {}) {
  const entries = Object.entries(related).map(([key, content]) => [...key.split(" "), content]);
  return zipOf({
    "_rels/.rels": relationships([["officeDocument", "/text/main.xml"]]),
    "text/main.xml": `<w:document ${WORD}><w:body>${body}</w:body></w:document>`,
    "text/_rels/main.xml.rels": relationships(entries),
    ...Object.fromEntries(entries.map(([, path, content]) => [`text/${path}`, content])),
  });
}
