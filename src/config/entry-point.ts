import { extname } from "node:path";

/** The module that a thread or child process starts from: `.ts` in the source tree, `.js` once compiled. */
export function entryPoint(name: string, importer: string): URL {
  return new URL(`./${name}${extname(new URL(importer).pathname)}`, importer);
}
