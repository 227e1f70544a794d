import { parse } from "yaml";

export type Entry = [name: string, value: unknown];

const YAML_ENTRY = /^([\p{L}\d_][\p{L}\d_ .-]{0,40}):(?!\/\/)([\s\S]*)$/u;
const TOML_STRING = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'`;
const TOML_LINE = new RegExp(
  String.raw`^[ \t]*(?:\[+(?<table>[\w.-]+)\]|(?<key>[\w.-]+)[ \t]*=[ \t]*(?<value>${TOML_STRING}|\[[^\]]*\]|[^#\n]*))`,
  "gm",
);

/** Undefined for prose, which may stand between two rules. */
export function readYamlEntries(block: string): Entry[] | undefined {
  return parseMapping(block) ?? readEntryByEntry(block);
}

/** People write `title: Onboarding: day one`, which is not YAML, and mean the rest of the line. */
function readEntryByEntry(block: string): Entry[] | undefined {
  const uncommented = block.replace(/^#.*/gm, "").trim();
  const entries: Entry[] = [];
  for (const written of uncommented.split(/\n(?=[^\s\]}-])/)) {
    const [, name, value] = YAML_ENTRY.exec(written) ?? [];
    if (name === undefined) return undefined;
    entries.push(...(parseMapping(written) ?? [[name.trim(), value] satisfies Entry]));
  }
  return entries;
}

function parseMapping(yaml: string): Entry[] | undefined {
  try {
    const values: unknown = parse(yaml, { schema: "failsafe", uniqueKeys: false, logLevel: "error" });
    // This throws if an alias contains itself, which could not be flattened.
    JSON.stringify(values);
    return typeof values === "object" && values && !Array.isArray(values) ? Object.entries(values) : undefined;
  } catch {
    return undefined;
  }
}

/** Reads `key = value` lines and the tables that they stand in, which is all the TOML that front matter needs. */
export function readTomlEntries(block: string): Entry[] | undefined {
  const entries: Entry[] = [];
  let path: string[] = [];
  for (const { groups: { table, key = "", value = "" } = {} } of block.matchAll(TOML_LINE)) {
    if (table) {
      path = table.split(".");
      continue;
    }
    const [name = key, ...inner] = [...path, ...key.split(".")];
    entries.push([name, inner.length > 0 ? { [inner.join(" ")]: tomlValueOf(value) } : tomlValueOf(value)]);
  }
  return entries.length > 0 ? entries : undefined;
}

function tomlValueOf(written: string): string | string[] {
  if (!written.startsWith("[")) return unquoted(written);
  return (written.match(new RegExp(String.raw`${TOML_STRING}|[^\s,[\]]+`, "g")) ?? []).map(unquoted);
}

function unquoted(written: string): string {
  const text = /^("""|'''|"|')([\s\S]*)\1$/.exec(written)?.[2] ?? written;
  return written.startsWith('"') ? text.replace(/\\(["\\])/g, "$1") : text;
}
