import { readFileSync } from "node:fs";
import { invalidInput, messageOf, Problem } from "../../errors.ts";
import { decode } from "../../formats/decode.ts";
import { type Baseline, baseline } from "./shapes.ts";

/** A missing file is an error, since a mistyped name must not switch the gate off. */
export function readBaselineFile(file: string): Baseline {
  try {
    const { data, error } = baseline.safeParse(JSON.parse(decode(readFileSync(file))));
    if (error) throw invalidInput(error);
    return data;
  } catch (cause) {
    const remedy = "Give previous, pinned, window, or a file that --save-baseline wrote.";
    throw new Problem("invalid", `The baseline ${file} cannot be read: ${messageOf(cause)}\n${remedy}`, { cause });
  }
}

export function baselineFileText(saved: Baseline): string {
  return `${JSON.stringify(saved, null, 2)}\n`;
}
