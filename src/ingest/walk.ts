import type { Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { Problem } from "../errors.ts";
import { isSupported } from "../formats/formats.ts";
import { isIgnored, walkedPath } from "../sources/paths.ts";
import { describeFileError } from "./file-error.ts";
import type { IngestReport } from "./source-writer.ts";

export interface FoundFile {
  /** The path below the folder, with forward slashes. */
  name: string;
  path: string;
  stats: Stats;
}

export interface Listing extends Pick<IngestReport, "skipped" | "failed"> {
  files: FoundFile[];
  /** Differs when another folder has taken the place of this one. */
  identity: string;
}

/** Lists a folder, or a lone file. What could not be listed is in `failed`, and must not be taken for deleted. */
export async function walk(root: string): Promise<Listing> {
  const listing: Listing = { files: [], skipped: [], failed: [], identity: "" };

  async function visitFolder(path: string, prefix: string): Promise<void> {
    const entries = (await readdir(path, { withFileTypes: true })).filter((entry) => !isIgnored(entry.name));
    await Promise.all(
      entries.map(async (entry) => {
        const [name, entryPath] = [prefix + entry.name.normalize(), join(path, entry.name)];
        try {
          if (entry.isDirectory()) await visitFolder(entryPath, `${name}/`);
          else await visitFile(entryPath, name, entry.isSymbolicLink());
        } catch (error) {
          listing.failed.push({ name, reason: describeFileError(error) });
        }
      }),
    );
  }

  async function visitFile(path: string, name: string, isLink: boolean): Promise<void> {
    const skip = (reason: string) => void listing.skipped.push({ name, reason });
    if (isLink) {
      const target = await realpath(path).catch(() => "");
      if (!target.startsWith(root + sep)) return skip("a link that leads out of the folder");
      // A second source for the file would not share its readers.
      if (isSupported(target) && walkedPath(root, target)) return skip("a link to a file that is read at its own path");
    }
    if (!isSupported(name)) return skip("not a supported type of file");
    const stats = await stat(path);
    if (!stats.isFile()) return skip("not a regular file");
    listing.files.push({ name, path, stats });
  }

  try {
    const stats = await stat(root);
    listing.identity = identityOf(stats);
    if (stats.isDirectory()) await visitFolder(root, "");
    else if (stats.isFile()) listing.files.push({ name: basename(root).normalize(), path: root, stats });
    else throw new Error("it is neither a folder nor a regular file");
  } catch (error) {
    throw new Problem("invalid", `${root}: ${describeFileError(error)}. Nothing was removed.`, { cause: error });
  }
  listing.files.sort((a, b) => (a.name < b.name ? -1 : 1));
  return listing;
}

export function identityOf({ dev, ino, birthtimeMs }: Stats): string {
  return `${dev}:${ino}:${birthtimeMs}`;
}
