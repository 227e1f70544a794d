import ignore, { type Ignore } from "ignore";

/** The `.gitignore` files of a dropped folder that hold in one place, innermost first. */
export type IgnoreRules = { folder: string; matcher: Ignore }[];

export function withGitignore(rules: IgnoreRules, folder: string, text: string): IgnoreRules {
  if (text.includes("\0")) throw new Error("The .gitignore is not UTF-8.");
  return [{ folder, matcher: ignore({ allowRelativePaths: true }).add(text.normalize()) }, ...rules];
}

/** A folder's path ends with a slash. */
export function isIgnored(rules: IgnoreRules, path: string): boolean {
  const verdicts = rules.map(({ folder, matcher }) => matcher.test(path.slice(folder.length + 1).normalize()));
  return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
