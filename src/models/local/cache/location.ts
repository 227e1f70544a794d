import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { GRAPH_FORMAT } from "../graph/manifest.ts";

const HUB_NAME = /^(\w[\w.-]{0,95}\/)?\w[\w.-]{0,95}$/;

/** Where one model's files are. */
export interface Location {
  /** The model's own folder in the cache. */
  home: string;
  /** The publisher's files: downloads below `home`, or the operator's folder, which is never changed. */
  source: string;
  isFromHub: boolean;
  /** Appears whole, by a rename. */
  built: string;
}

export function locate(directory: string, model: string): Location {
  const isFromHub = !isAbsolute(model);
  const home = resolve(directory, isFromHub ? hubKey(model) : folderKey(model));
  const source = isFromHub ? join(home, "download") : model;
  return { home, source, isFromHub, built: join(home, `graph-${GRAPH_FORMAT}`) };
}

function hubKey(model: string): string {
  // The hub forbids "--" too, so no two names share a key.
  if (HUB_NAME.test(model) && !/--|\.\.|-\//.test(model)) return model.replace("/", "--");
  throw new Error('that is not a model name. Give "owner/name" as on the hub, or the absolute path of a folder.');
}

/** Changes when the folder's model does, so that a stale graph is never used. */
function folderKey(folder: string): string {
  const stamps = ["config.json", "model.safetensors"].map((file) => {
    const stats = statSync(join(folder, file), { throwIfNoEntry: false });
    if (stats) return [stats.size, stats.mtimeMs];
    throw new Error(`the folder has no ${file}. It must hold the model's files as the hub lists them.`);
  });
  const hash = createHash("sha256").update(JSON.stringify([resolve(folder), stamps]));
  return `folder-${hash.digest("hex").slice(0, 16)}`;
}
