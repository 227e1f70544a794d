import type { Stats } from "node:fs";
import { lstat, open, realpath } from "node:fs/promises";
import { Problem } from "../errors.ts";

export function identityOf({ dev, ino, birthtimeMs }: Stats): string {
  return `${dev}:${ino}:${birthtimeMs}`;
}

/**
 * Reads the file that a walk found, perhaps hours ago. An editor may have replaced it since, but a link that has
 * taken its place, or its folder's, could lead anywhere.
 */
export async function readListedFile(path: string | Buffer, listedIdentity?: string): Promise<Uint8Array> {
  await using file = await open(path);
  const identity = identityOf(await file.stat());
  if (listedIdentity !== undefined && identity !== listedIdentity) {
    const isDirect = Buffer.from(path).equals(await realpath(path, "buffer"));
    if (!isDirect || identityOf(await lstat(path)) !== identity)
      throw new Problem("unavailable", "it was replaced, through a link, while its folder was being read");
  }
  return await file.readFile();
}
