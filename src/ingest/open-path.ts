import { access, constants, realpath } from "node:fs/promises";
import { Problem } from "../errors.ts";
import { type Collection, collectionAtPath } from "../sources/collections.ts";
import type { Database } from "../store/store.ts";
import { describeFileError } from "./walk.ts";

/** The collection for a folder or file, however its path is spelt. */
export async function openPath(db: Database, graph: string, path: string, readers?: string[]): Promise<Collection> {
  const location = await access(path, constants.R_OK)
    .then(() => realpath(path))
    .catch((error: unknown) => {
      throw new Problem("invalid", `${path}: ${describeFileError(error)}`, { cause: error });
    });
  return collectionAtPath(db, graph, location, readers);
}
