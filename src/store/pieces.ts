import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "./store.ts";

/**
 * A file is stored in rows of this size, with a turn of the event loop between them: SQLite blocks while it runs a
 * statement. What is stored depends on the size, so it never changes.
 */
const PIECE_BYTES = 2 ** 20;

type PieceTable = "originalPieces" | "jobPieces";

export async function writePieces(db: Database, table: PieceTable, ownerId: string, bytes: Uint8Array): Promise<void> {
  for (let position = 0; position * PIECE_BYTES < bytes.length; position++) {
    if (position > 0) await nextTurn();
    const piece = bytes.subarray(position * PIECE_BYTES, (position + 1) * PIECE_BYTES);
    await db.insertInto(table).values({ ownerId, position, bytes: piece }).execute();
  }
}

/** The bytes from `start` up to `end`, or as many of them as are stored. */
export async function* readPieces(
  db: Database,
  table: PieceTable,
  ownerId: string,
  { start, end }: { start: number; end: number },
): AsyncGenerator<Uint8Array> {
  const pieces = db.selectFrom(table).select("bytes").where("ownerId", "=", ownerId);
  for (let position = Math.floor(start / PIECE_BYTES); position * PIECE_BYTES < end; position++) {
    const piece = await pieces.where("position", "=", position).executeTakeFirst();
    if (!piece) return;
    const offset = position * PIECE_BYTES;
    yield piece.bytes.subarray(Math.max(0, start - offset), end - offset);
    await nextTurn();
  }
}

/** Null if there are none. */
export async function joinPieces(db: Database, table: PieceTable, ownerId: string): Promise<Uint8Array | null> {
  const { size } = await db
    .selectFrom(table)
    .select((eb) => eb.fn.sum(eb.fn("length", ["bytes"])).as("size"))
    .where("ownerId", "=", ownerId)
    .executeTakeFirstOrThrow();
  if (!size) return null;
  const whole = new Uint8Array(Number(size));
  let filled = 0;
  for await (const piece of readPieces(db, table, ownerId, { start: 0, end: whole.length })) {
    whole.set(piece, filled);
    filled += piece.length;
  }
  return whole;
}

/** The owner's deletion would take them too, but all in one statement. */
export async function deletePieces(db: Database, table: PieceTable, ownerId: string): Promise<void> {
  const pieces = await db.selectFrom(table).select("position").where("ownerId", "=", ownerId).execute();
  for (const { position } of pieces) {
    if (position > 0) await nextTurn();
    await db.deleteFrom(table).where("ownerId", "=", ownerId).where("position", "=", position).execute();
  }
}
