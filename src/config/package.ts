import { readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname } from "node:path";

const manifest = findPackageJSON(import.meta.url) ?? "package.json";

export const PACKAGE_ROOT = dirname(manifest);
export const VERSION: string = JSON.parse(readFileSync(manifest, "utf8")).version;
