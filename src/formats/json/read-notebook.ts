import { basename } from "node:path";
import { z } from "zod";
import { decode } from "../decode.ts";
import { readText } from "../read-text.ts";
import type { Content, OpenFile } from "../reader.ts";

const lines = z.union([z.string(), z.array(z.string()).transform((all) => all.join(""))]);
const output = z.object({ text: lines.optional(), data: z.object({ "text/plain": lines.optional() }).optional() });
const notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: lines, outputs: z.array(output).default([]) })),
});
const FENCE = "~".repeat(20);

/** A Jupyter notebook's prose, its code, and what the code printed. */
export function readNotebook({ name, bytes }: OpenFile): Content {
  const { cells } = notebook.parse(JSON.parse(decode(bytes)));
  const parts = cells.flatMap(({ cell_type, source, outputs }) => {
    if (cell_type === "markdown") return source;
    const printed = outputs.flatMap(({ text, data }) => text ?? data?.["text/plain"] ?? []);
    return [source, ...printed].map((code) => `${FENCE}\n${code}\n${FENCE}`);
  });
  return readText("markdown", parts.join("\n\n"), basename(name));
}
