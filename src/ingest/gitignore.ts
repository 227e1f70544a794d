import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { describeFileError } from "./file-error.ts";

/** Git's default on the file systems of macOS and Windows. */
const OPTIONS = { ignorecase: process.platform === "darwin" || process.platform === "win32", allowRelativePaths: true };
/** Stands for any file in a folder: only a wildcard matches it. */
const ANY_NAME = "\u0001";

/** One `.gitignore`, and the path from its folder down to the present one. */
interface Layer {
  patterns: string[];
  matcher: Ignore;
  prefix: string;
}

/** The `.gitignore` files that hold in one folder, innermost first. */
export type IgnoreRules = Layer[];

export function pathIn(folder: string | Buffer, name: string | Buffer): Buffer {
  return Buffer.concat([Buffer.from(folder), Buffer.from(sep), Buffer.from(name)]);
}

export function isGitIgnored(rules: IgnoreRules, name: string, isFolder: boolean): boolean {
  for (const { matcher, prefix } of rules) {
    const { ignored, unignored } = matcher.test(prefix + name + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules from above a folder that the user names: those of its parents, up to the root of its repository. */
export function rulesAbove(folder: string): IgnoreRules {
  const parents: string[] = [];
  let top = folder;
  for (; !isRepository(top) && top !== dirname(top); top = dirname(top)) parents.unshift(top);
  if (!isRepository(top)) return [];
  return parents.reduce<IgnoreRules>(
    (rules, path) => descend(withOwnRules(rules, dirname(path)), basename(path).normalize(), path === folder),
    [],
  );
}

/** The rules as seen from a subfolder. If the user has named it, those that would leave out all of it are dropped. */
export function descend(rules: IgnoreRules, name: string, isNamed: boolean): IgnoreRules {
  const inner = rules.map((layer) => ({ ...layer, prefix: `${layer.prefix}${name}/` }));
  if (isNamed) return inner.map((layer) => withoutBlankets(layer, isGitIgnored(rules, name, true)));
  if (isGitIgnored(rules, name, true)) return inner;
  // The library hands a folder's verdict down to its files, also where a nearer `.gitignore` has overruled it.
  return inner.map((layer) => {
    const exception = `!/${layer.prefix.replace(/[\\*?[\] ]/g, "\\$&")}`;
    return layer.matcher.ignores(layer.prefix) ? layerOf([...layer.patterns, exception], layer.prefix) : layer;
  });
}

/** Adds the folder's own `.gitignore`. Throws if that cannot be read, since what it hides must stay hidden. */
export function withOwnRules(rules: IgnoreRules, folder: string | Buffer): IgnoreRules {
  const outer = isRepository(folder) ? [] : rules;
  const file = pathIn(folder, ".gitignore");
  if (!lstatSync(file, { throwIfNoEntry: false })) return outer;
  try {
    if (!statSync(file).isFile()) return outer;
    const text = new TextDecoder().decode(readFileSync(file));
    if (text.includes("\0")) throw new Error("it is not UTF-8");
    return [layerOf(text.normalize().split(/\r?\n/), ""), ...outer];
  } catch (cause) {
    throw new Error(`the .gitignore in ${basename(String(folder))} cannot be read: ${describeFileError(cause)}`, {
      cause,
    });
  }
}

function isRepository(folder: string | Buffer): boolean {
  return existsSync(pathIn(folder, ".git"));
}

function layerOf(patterns: string[], prefix: string): Layer {
  const matcher = ignore(OPTIONS).add(patterns.map((pattern, at) => ({ pattern, mark: String(at) })));
  return { patterns, matcher, prefix };
}

function withoutBlankets(layer: Layer, isFolderIgnored: boolean): Layer {
  for (let kept = layer; ;) {
    const { rule } = kept.matcher.test(kept.prefix + ANY_NAME);
    // `*` with exceptions lists what is wanted from the whole repository, and is not about this folder.
    if (!rule || (rule.pattern === "*" && !isFolderIgnored && !kept.matcher.ignores(kept.prefix))) return kept;
    kept = layerOf(kept.patterns.toSpliced(Number(rule.mark), 1), kept.prefix);
  }
}
