import { extname } from "node:path";

/** Returns a function that numbers a name it has given before, as a download does: `notes (2).txt`. */
export function distinctNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    const extension = extname(name);
    let distinct = name;
    while (uses.has(distinct)) {
      const number = (uses.get(name) ?? 1) + 1;
      uses.set(name, number);
      distinct = `${name.slice(0, name.length - extension.length)} (${number})${extension}`;
    }
    uses.set(distinct, 1);
    return distinct;
  };
}
