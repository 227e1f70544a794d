import { burn } from "@kenjiuno/msgreader/lib/Burner.js";

const [FOLDER, STREAM, ROOT] = [1, 2, 5];

/** An MSG file of properties by their hexadecimal tags. A number is an integer, and an object an embedded message. */
export function outlookFile(message) {
  const entries = [];
  const addStream = (name, bytes) =>
    entries.push({ name, type: STREAM, length: bytes.length, binaryProvider: () => new Uint8Array(bytes) }) - 1;

  function addFolder(name, { recipients = [], attachments = [], ...properties }, headerBytes) {
    const children = [];
    const index = entries.push({ name, type: entries.length === 0 ? ROOT : FOLDER, length: 0, children }) - 1;
    const table = [Buffer.alloc(headerBytes)];
    for (const [tag, value] of Object.entries(properties)) {
      const stream = `__substg1.0_${tag}`;
      if (tag.endsWith("000D")) children.push(addFolder(stream, value, 24));
      else if (typeof value !== "number") children.push(addStream(stream, Buffer.from(value, "utf16le")));
      const stated = typeof value === "number" ? value : (value.length ?? 0);
      table.push(Buffer.from(Uint32Array.of(Number.parseInt(tag, 16), 6, stated, 0).buffer));
    }
    children.push(addStream("__properties_version1.0", Buffer.concat(table)));
    for (const [kind, list] of Object.entries({ recip: recipients, attach: attachments }))
      for (const [at, one] of list.entries()) children.push(addFolder(`__${kind}_version1.0_#0000000${at}`, one, 8));
    return index;
  }

  addFolder("Root Entry", message, 32);
  return burn(entries);
}
