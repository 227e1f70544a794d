import { messageOf, Problem } from "../../errors.ts";
import { holdsMany } from "../../formats/formats.ts";
import type { IndexedChunks } from "../prepare-source.ts";
import { type Batch, MORE, type ReadEntry, type ReadingSettings, type ReadRequest } from "./messages.ts";
import { ReaderPool } from "./reader-pool.ts";

/** By their settings. A reader keeps nothing of a file, so every job in this process can share them. */
const pools = new Map<string, ReaderPool>();

/**
 * Starts to read a file in another process, at once. A file that cannot be read, or not to its end, gives a last entry
 * with the problem, but an archive goes on after a bad member. The caller must take every entry, or abort the signal.
 */
export function startReading(
  settings: ReadingSettings,
  request: ReadRequest,
  signal: AbortSignal,
): AsyncIterable<ReadEntry> {
  const key = JSON.stringify(settings);
  const pool = pools.getOrInsertComputed(key, () => new ReaderPool(settings));
  const batches = batchesFrom(pool, request, signal);
  // Asked for one ahead, so that reading and storing overlap.
  let next = batches.next();

  return (async function* () {
    let slices: IndexedChunks[] = [];
    for (let batch = await next; !batch.done; batch = await next) {
      signal.throwIfAborted();
      next = batches.next();
      for (const piece of batch.value.pieces ?? []) {
        if ("slice" in piece) {
          slices.push(piece.slice);
        } else {
          yield "chunks" in piece ? { ...piece, chunks: [...slices, piece.chunks ?? []].flat() } : piece;
          slices = [];
        }
      }
    }
    signal.throwIfAborted();
  })();
}

/** When a member of an archive stops its reader, another reader goes on after it. */
async function* batchesFrom(pool: ReaderPool, request: ReadRequest, signal: AbortSignal): AsyncGenerator<Batch> {
  let after: string | undefined;
  do {
    const attempt = batchesOfOneReader(pool, { ...request, after }, signal);
    after = undefined;
    try {
      for await (const batch of attempt) {
        after = batch.member ?? after;
        yield batch;
      }
      return;
    } catch (error) {
      const mayPass = !(error instanceof Problem && error.kind === "tooLarge");
      const problem = messageOf(error);
      const inMember = after && {
        problem: `${after.slice(request.name.length + 1)}: ${problem}`,
        id: holdsMany(after) ? undefined : after,
      };
      yield { pieces: [{ problem, mayPass, ...inMember }] };
    }
  } while (after !== undefined && !signal.aborted);
}

async function* batchesOfOneReader(pool: ReaderPool, request: ReadRequest, signal: AbortSignal): AsyncGenerator<Batch> {
  const reader = await pool.borrow();
  let isReturned = false;
  const giveBack = (residentBytes?: number) => {
    signal.removeEventListener("abort", abandon);
    if (!isReturned) pool.giveBack(reader, residentBytes);
    isReturned = true;
  };
  const abandon = () => giveBack();
  signal.addEventListener("abort", abandon);
  try {
    signal.throwIfAborted();
    let batch = await reader.ask(request);
    for (; !batch.end; batch = await reader.ask(MORE)) yield batch;
    giveBack(batch.end.residentBytes);
    yield batch;
  } finally {
    abandon();
  }
}
