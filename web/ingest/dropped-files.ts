import { api, bodyOf } from "../backend/client.ts";
import type { FileProblem } from "./file-problems.tsx";

/** Their names must fit in one request. */
const ASKED_AT_ONCE = 250;

/** A file, or a folder that has not been opened. It is named by its path, so that two README.md are kept apart. */
export interface Offer {
  name: string;
  open(): Promise<File | FileSystemDirectoryEntry>;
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

function offerOfEntry(entry: FileSystemEntry): Offer {
  return {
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
      .map(({ name, open }) => open().then((item) => ({ name, item }), unreadable(name)));
    const opened = (await Promise.all(opening)).flat();
    const json = {
      files: opened.map(({ name, item }) => ({ name, size: item instanceof File ? item.size : undefined })),
    };
    const { refusals } = await bodyOf(api.ingest.check.$post({ json }));
    for (const [at, { name, item }] of opened.entries()) {
      const refusal = refusals[at];
      if (refusal) problems.push({ name, ...refusal });
      else if (item instanceof File) files.push(new File([item], name));
      else for (const entry of await entriesIn(item).catch(unreadable(name))) waiting.push(offerOfEntry(entry));
    }
  }
  return { files, problems };
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const batches: FileSystemEntry[][] = [];
  do batches.push(await new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
  while (batches.at(-1)?.length);
  return batches.flat();
}
