import { access, constants, realpath } from "node:fs/promises";
import { Problem } from "../errors.ts";
import { findHolder, type HeldPath, holdLocation } from "../sources/folders.ts";
import type { Database } from "../store/store.ts";
import { describeFileError } from "./file-error.ts";

/** Takes in a folder or file, however its path is spelt, and returns its real location. */
export async function openPath(db: Database, graph: string, path: string, readers?: string[]): Promise<string> {
  const location = await access(path, constants.R_OK)
    .then(() => realpath(path))
    .catch((error: unknown) => {
      throw new Problem("invalid", `${path}: ${describeFileError(error)}`, { cause: error });
    });
  await holdLocation(db, graph, location, readers);
  return location;
}

/** Ask at each use: the location passes to an outer folder when that is opened. */
export async function holderOf(db: Database, graph: string, location: string): Promise<HeldPath> {
  const held = await findHolder(db, graph, location);
  if (!held) throw new Problem("notFound", `${location} has been removed from TracePilot.`);
  return held;
}
