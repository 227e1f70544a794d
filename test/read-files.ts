import { readFileEntries } from "../src/formats/read-file.ts";

export const entriesOf = (name, content) =>
  Array.fromAsync(readFileEntries(name, new Uint8Array(Buffer.from(content))));

export const documentOf = async (name, content) => (await entriesOf(name, content))[0].document;

/** The location of the first place where the document says the phrase. */
export function locationIn({ text, anchors = [] }, phrase) {
  const at = text.indexOf(phrase);
  if (at < 0) throw new Error(`"${phrase}" is not in:\n${text}`);
  const { start: _, ...location } = anchors.findLast((anchor) => anchor.start <= at) ?? {};
  return location;
}
