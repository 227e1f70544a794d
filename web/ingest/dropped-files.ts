import { api, bodyOf } from "../backend/client.ts";
import type { FileProblem } from "./file-problems.tsx";
import { type IgnoreRules, isIgnored, withGitignore } from "./gitignore.ts";

/** Their names must fit in one request. */
const ASKED_AT_ONCE = 250;

/** A file, or a folder that has not been opened. It is named by its path, so that two README.md are kept apart. */
export interface Offer {
  name: string;
  open(): Promise<File | FileSystemDirectoryEntry>;
  rules?: IgnoreRules;
}

export const offerOf = (file: File): Offer => ({ name: file.name, open: async () => file });

/** Call during the event: the browser empties the transfer once that is over. */
export function droppedOffers(transfer: DataTransfer): Offer[] {
  return [...transfer.items].flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return offerOfEntry(entry);
    return file ? offerOf(file) : [];
  });
}

function offerOfEntry(entry: FileSystemEntry, rules?: IgnoreRules): Offer {
  return {
    rules,
    name: entry.fullPath.slice(1),
    open: () =>
      new Promise((resolve, reject) =>
        entry.isFile
          ? (entry as FileSystemFileEntry).file(resolve, reject)
          : resolve(entry as FileSystemDirectoryEntry),
      ),
  };
}

/**
 * Opens folders, level by level, and asks the server which names it would take. So a key file never leaves this
 * machine, and `node_modules` is one line in the report.
 */
export async function sortOut(offers: Offer[]): Promise<{ files: File[]; problems: FileProblem[] }> {
  const files: File[] = [];
  const problems: FileProblem[] = [];
  const unreadable = (name: string) => (): [] => {
    problems.push({ name, outcome: "failed", reason: "the browser cannot read it" });
    return [];
  };
  const waiting = [...offers];
  while (waiting.length > 0) {
    const opening = waiting
      .splice(0, ASKED_AT_ONCE)
      .map(({ name, open, rules = [] }) => open().then((item) => ({ name, item, rules }), unreadable(name)));
    const opened = (await Promise.all(opening)).flat();
    const json = {
      files: opened.map(({ name, item }) => ({ name, size: item instanceof File ? item.size : undefined })),
    };
    const { refusals } = await bodyOf(api.ingest.check.$post({ json }));
    for (const [at, { name, item, rules }] of opened.entries()) {
      const refusal = refusals[at];
      if (refusal) problems.push({ name, ...refusal });
      else if (isIgnored(rules, item instanceof File ? name : `${name}/`))
        problems.push({ name, outcome: "skipped", reason: ".gitignore excludes it" });
      else if (item instanceof File) files.push(new File([item], name));
      else for (const offer of await offersIn(name, item, rules).catch(unreadable(name))) waiting.push(offer);
    }
  }
  return { files, problems };
}

/** Fails if its `.gitignore` cannot be read, since what that hides must stay hidden. */
async function offersIn(name: string, folder: FileSystemDirectoryEntry, outer: IgnoreRules): Promise<Offer[]> {
  const entries = await entriesIn(folder);
  const own = entries.find((entry) => entry.name === ".gitignore");
  const file = own && (await offerOfEntry(own).open());
  const rules = file instanceof File ? withGitignore(outer, name, await file.text()) : outer;
  return entries.map((entry) => offerOfEntry(entry, rules));
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const batches: FileSystemEntry[][] = [];
  do batches.push(await new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
  while (batches.at(-1)?.length);
  return batches.flat();
}
