import { isUtf8 } from "node:buffer";
import type { Dirent, Stats } from "node:fs";
import { lstat, readdir, realpath, stat } from "node:fs/promises";
import { basename } from "node:path";
import { Problem } from "../errors.ts";
import { decode } from "../formats/decode.ts";
import { isSupported, whyUnsupported } from "../formats/formats.ts";
import { whySkipped } from "../formats/skipped-names.ts";
import { isWithin, pathBelow } from "../sources/paths.ts";
import { describeFileError } from "./file-error.ts";
import { descend, type IgnoreRules, isGitIgnored, pathIn, rulesAbove, withOwnRules } from "./gitignore.ts";
import { identityOf } from "./listed-file.ts";
import type { IngestReport } from "./source-writer.ts";

/** Where Kubernetes, git-annex and DVC keep the files that they show as links. Only links to these are followed. */
const LINKED_STORE = /(?:^|\/)(?:\.\.\w[^/]*|\.git\/annex\/objects|\.dvc\/cache)\//;

export interface FoundFile {
  /** The path below the folder, with forward slashes. */
  name: string;
  /** In bytes, since a name need not be valid UTF-8. A lone file has the location that was given. */
  path: string | Buffer;
  stats: Stats;
}

export interface Listing extends Pick<IngestReport, "skipped" | "failed"> {
  files: FoundFile[];
  /** Differs when another folder has taken the place of this one. */
  identity: string;
}

interface Folder {
  path: string | Buffer;
  prefix: string;
  /** Those from above it. */
  rules: IgnoreRules;
  /** It is left out, and entered only on the way to a named path. */
  isSkipped: boolean;
}

export function whyLeftOut(rules: IgnoreRules, name: string, isFolder: boolean): string | undefined {
  return whySkipped(name) ?? (isGitIgnored(rules, name, isFolder) ? ".gitignore excludes it" : undefined);
}

/**
 * Lists a folder, or a lone file. The `named` paths below it are read even if they would be skipped. What could not be
 * listed is in `failed`, and must not be taken for deleted.
 */
export async function walk(root: string, named: string[] = []): Promise<Listing> {
  const listing: Listing = { files: [], skipped: [], failed: [], identity: "" };
  const namedPaths = new Set(named);

  async function visitFolder(folder: Folder): Promise<void> {
    const entries = await readdir(folder.path, { withFileTypes: true, encoding: "buffer" });
    const rules = withOwnRules(folder.rules, folder.path);
    const taken = new Set<string>();
    await Promise.all(
      entries.map(async (entry) => {
        let name = folder.prefix + entry.name.toString();
        try {
          const ownName = nameOf(entry);
          name = folder.prefix + ownName;
          if (taken.has(name)) throw new Error("another name differs only in how its accents are stored; rename one");
          taken.add(name);
          await visit({ ...folder, rules }, entry, ownName);
        } catch (error) {
          listing.failed.push({ name, reason: describeFileError(error) });
        }
      }),
    );
  }

  async function visit(parent: Folder, entry: Dirent<Buffer>, ownName: string): Promise<void> {
    const [name, path, isFolder] = [parent.prefix + ownName, pathIn(parent.path, entry.name), entry.isDirectory()];
    const isNamed = namedPaths.has(name);
    const reason = isNamed || parent.isSkipped ? undefined : whyLeftOut(parent.rules, ownName, isFolder);
    if (reason) listing.skipped.push({ name: isFolder ? `${name}/` : name, reason });
    const isSkipped = !isNamed && (parent.isSkipped || reason !== undefined);
    if (isSkipped && !(isFolder && named.some((inner) => isWithin(inner, name)))) return;
    if (!isFolder) return visitFile(path, name, entry.isSymbolicLink());
    await visitFolder({ path, prefix: `${name}/`, rules: descend(parent.rules, ownName, isNamed), isSkipped });
  }

  async function visitFile(path: Buffer, name: string, isLink: boolean): Promise<void> {
    const skip = (reason: string) => void listing.skipped.push({ name, reason });
    const reason = isLink ? await whyNotFollowed(root, path) : undefined;
    if (reason) return skip(reason);
    if (!isSupported(name)) return skip(whyUnsupported(name));
    const stats = await (isLink ? stat : lstat)(path);
    if (!stats.isFile()) return skip("it is not a regular file");
    listing.files.push({ name, path, stats });
  }

  try {
    const stats = await stat(root);
    listing.identity = identityOf(stats);
    if (stats.isDirectory()) await visitFolder({ path: root, prefix: "", rules: rulesAbove(root), isSkipped: false });
    else if (stats.isFile()) listing.files.push({ name: basename(root).normalize(), path: root, stats });
    else throw new Error("it is neither a folder nor a regular file");
  } catch (error) {
    throw new Problem("invalid", `${root}: ${describeFileError(error)}. Nothing was removed.`, { cause: error });
  }
  for (const list of [listing.files, listing.skipped, listing.failed]) list.sort((a, b) => (a.name < b.name ? -1 : 1));
  return listing;
}

/** Old archives and network shares leave names in a code page. */
function nameOf({ name }: Dirent<Buffer>): string {
  return (isUtf8(name) ? name.toString() : decode(name)).normalize();
}

async function whyNotFollowed(root: string, link: Buffer): Promise<string | undefined> {
  const target = await realpath(link).catch(() => undefined);
  if (target === undefined) return "it is a link that leads nowhere";
  const path = pathBelow(root, target);
  if (path === undefined) return "it is a link that leads out of the folder";
  // A second source for a file would not share its readers, and what is skipped must not come in by another name.
  if (!LINKED_STORE.test(path) || whySkipped(basename(target))) return "it is a link to another place in the folder";
  return undefined;
}
