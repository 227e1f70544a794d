import { crc32, deflateRawSync } from "node:zlib";

/** Members are `[name, content, overrides]`. A name may be bytes, and the overrides let a header lie. */
export function zipOf(members) {
  const [bodies, directory] = [[], []];
  let end = 0;
  for (const [name, content, overrides] of members) {
    const [rawName, bytes] = [Buffer.from(name), Buffer.from(content)];
    const data = deflateRawSync(bytes);
    const stated = { flags: 0, method: 8, crc: crc32(bytes), size: bytes.length, offset: end, mode: 0, ...overrides };
    const shared = Buffer.concat([
      shorts(20, stated.flags, stated.method, 0, 33),
      longs(stated.crc, data.length, stated.size),
      shorts(rawName.length, 0),
    ]);
    bodies.push(longs(0x04034b50), shared, rawName, data);
    directory.push(
      longs(0x02014b50),
      shorts(0x314),
      shared,
      shorts(0, 0, 0, 0, stated.mode),
      longs(stated.offset),
      rawName,
    );
    end += 30 + rawName.length + data.length;
  }
  const listing = Buffer.concat(directory);
  const trailer = [
    longs(0x06054b50),
    shorts(0, 0, members.length, members.length),
    longs(listing.length, end),
    shorts(0),
  ];
  return Buffer.concat([...bodies, listing, ...trailer]);
}

const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
