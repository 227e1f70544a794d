import { EVERYONE } from "../access/reader.ts";

/** Whether `readers` admits all that `others` does, whoever is in which group. */
export function admitsAll(readers: string[], others: string[]): boolean {
  return readers.includes(EVERYONE) || others.every((principal) => readers.includes(principal));
}

export function areSameReaders(readers: string[], others: string[]): boolean {
  return admitsAll(readers, others) && admitsAll(others, readers);
}

/** Those whom every list admits, which may be nobody. */
export function commonReaders(lists: string[][]): string[] {
  const named = [...new Set(lists.flat())].sort();
  return named.filter((principal) => lists.every((readers) => admitsAll(readers, [principal])));
}
