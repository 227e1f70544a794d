import { isAbsolute, relative, sep } from "node:path";

/** The path of a collection's own folder or file. */
export const ROOT = "";

/** The location as a path below the folder, with forward slashes. Undefined when it lies outside. */
export function pathBelow(folder: string, location: string): string | undefined {
  const path = relative(folder, location);
  const names = path.split(sep);
  return isAbsolute(path) || names[0] === ".." ? undefined : names.join("/").normalize();
}

/** As `pathBelow`, but also undefined for hidden paths and packages, which are collections of their own. */
export function heldPath(folder: string, location: string): string | undefined {
  const path = pathBelow(folder, location);
  return path?.split("/").some((name) => name.startsWith(".") || name === "node_modules") ? undefined : path;
}

export function isWithin(file: string, path: string): boolean {
  return path === ROOT || `${file}/`.startsWith(`${path}/`);
}
