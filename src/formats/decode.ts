import { isUtf8 } from "node:buffer";
import { Problem } from "../errors.ts";

export function decode(bytes: Uint8Array): string {
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Problem("invalid", "it is not UTF-8 text; save it as UTF-8");
  return new TextDecoder().decode(bytes);
}
