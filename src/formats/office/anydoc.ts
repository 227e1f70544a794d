import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Document, type Format, formatFromBytes, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import { messageOf, Problem } from "../../errors.ts";

// As WebAssembly it runs on every platform, and can reach neither files nor the network.
initSync({
  module: readFileSync(createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm")),
});

export function modelOf(bytes: Uint8Array, format: Format): Document {
  try {
    return toDocument(bytes, format);
  } catch (cause) {
    if (!(cause instanceof Error && "code" in cause && cause.code === "resourceLimit")) throw cause;
    throw new Problem("tooLarge", `it is too large to read, and must be split (${messageOf(cause)})`, { cause });
  }
}

/** For a file that could not be read. */
export function refuseIfMisnamed(bytes: Uint8Array, format: Format): void {
  const found = formatFromBytes(bytes);
  if (found && found !== format)
    throw new Problem("invalid", `it is a .${found} file under another extension; rename it, or save it as .${format}`);
}
