import {
  digestOf,
  isSafeAsItIs,
  LONGEST_DIGESTED,
  lengthOf,
  type Note,
  type SnapshotOptions,
  snapshot,
} from "../values/snapshot.ts";
import type { Json } from "./records.ts";

/** What only replay reads. */
export const REPLAY = {
  /** On a span that only watches a call, so that replay neither expects nor answers it. */
  skip: "replay.skip",
  /** Keys that were set after the start, and so do not say what was asked. */
  later: "replay.later",
  /** The `Note`s of `response`, or else of `output`. */
  notes: "replay.notes",
  /** The work returned without a promise. */
  sync: "replay.sync",
  /** `generator` or `readable`. */
  stream: "replay.stream",
  /** The lengths of the chunks that were joined into a stream's text. */
  chunks: "replay.chunks",
  /** The fields of a thrown error, such as `code`. */
  error: "replay.error",
  /** A reply as its client library needs it, where `output` is only the readable form. */
  response: "replay.response",
  /** `output` or `response` was cut, or held what cannot be stored. */
  lost: "replay.lost",
} as const;

/** Attributes that are no part of a step's request, whenever they were set. */
export const NEVER_ASKED =
  /^(replay|similarity(Min|Max|Avg)$|(output|documents|operation|costUsd|timeToFirstTokenMs|sessionId|userId|(input|output|cacheRead|cacheWrite|reasoning)Tokens)$)/;

export interface AttributeOptions extends SnapshotOptions {
  recordContent: boolean;
}

const CONTENT = new Set<string>(["input", "output", "query", "state", REPLAY.response, REPLAY.error]);

export function ownFieldsOf(given: object | undefined): Record<string, unknown> {
  try {
    return { ...given };
  } catch {
    // A getter of the caller's threw.
    return {};
  }
}

/** Cloning the whole and mending the few that need it is much faster than adding each. */
export function copyAttributes(given: object | undefined, options: AttributeOptions): Record<string, Json> {
  const attributes = ownFieldsOf(given) as Record<string, Json>;
  for (const key in attributes) {
    const value: unknown = attributes[key];
    if (options.recordContent && isSafeAsItIs(key, value, options)) continue;
    if (value === undefined || !options.recordContent) delete attributes[key];
    if (value !== undefined) writeAttribute(attributes, key, value, options);
  }
  return attributes;
}

export function writeAttribute(
  attributes: Record<string, Json>,
  key: string,
  value: unknown,
  options: AttributeOptions,
): void {
  if (!options.recordContent && CONTENT.has(key)) {
    if (key === "output" || key === REPLAY.response) attributes[REPLAY.lost] = true;
  } else if (key === "output" || key === REPLAY.response) writeResult(attributes, key, value, options);
  else if (key === "documents") writeDocuments(attributes, snapshot(key, value, options), options);
  else if (key === "input" || key === "query") writeRequest(attributes, key, value, options);
  else attributes[key] = snapshot(key, value, options);
}

/** A request that is cut gets a digest of more of it, so that replay sees a change beyond the cut. */
function writeRequest(attributes: Record<string, Json>, key: string, value: unknown, options: AttributeOptions): void {
  attributes[key] = snapshot(key, value, options);
  if (lengthOf(attributes[key]) < Math.min(options.maxValueLength, LONGEST_DIGESTED)) return;
  attributes[`${key}Digest`] = digestOf(
    JSON.stringify(snapshot(key, value, { ...options, maxValueLength: LONGEST_DIGESTED })),
  );
}

function writeResult(attributes: Record<string, Json>, key: string, value: unknown, options: AttributeOptions): void {
  const notes: Note[] = [];
  attributes[key] = snapshot(key, value, options, notes);
  // Where there is a response, replay reads that alone.
  if (key === "output" && REPLAY.response in attributes) return;
  if (key === REPLAY.response) for (const stale of [REPLAY.lost, REPLAY.notes]) delete attributes[stale];
  if (notes.length === 0) return;
  if (notes.every(([kind]) => kind !== "lost")) {
    attributes[REPLAY.notes] = notes;
    return;
  }
  attributes[REPLAY.lost] = true;
  // One that was cut is of no use to anyone, and would be the bulk of its trace.
  delete attributes[REPLAY.response];
}

function writeDocuments(attributes: Record<string, Json>, copy: Json, { recordContent }: AttributeOptions): void {
  const documents = Array.isArray(copy) ? copy.filter(isJsonObject) : [];
  attributes.documents = recordContent
    ? copy
    : documents.map(({ id = null, score = null, rerankScore = null }) => ({ id, score, rerankScore }));
  const scores = documents.flatMap(({ score }) => (typeof score === "number" ? score : []));
  if (scores.length === 0) return;
  attributes.similarityMin = scores.reduce((a, b) => Math.min(a, b));
  attributes.similarityMax = scores.reduce((a, b) => Math.max(a, b));
  attributes.similarityAvg = scores.reduce((a, b) => a + b) / scores.length;
}

export function isJsonObject(value: Json | undefined): value is Record<string, Json> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
