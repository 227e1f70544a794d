import { isAbsolute, relative, sep } from "node:path";

/** The path of a collection's own folder or file. */
export const ROOT = "";

export function isIgnored(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

/** The location as a path below the folder, with forward slashes. Undefined when it lies outside. */
export function pathBelow(folder: string, location: string): string | undefined {
  const path = relative(folder, location);
  const names = path.split(sep);
  return isAbsolute(path) || names[0] === ".." ? undefined : names.join("/").normalize();
}

/** As `pathBelow`, but also undefined when a walk of the folder leaves the location out. */
export function walkedPath(folder: string, location: string): string | undefined {
  const path = pathBelow(folder, location);
  return path?.split("/").some(isIgnored) ? undefined : path;
}

export function isWithin(file: string, path: string): boolean {
  return path === ROOT || `${file}/`.startsWith(`${path}/`);
}
