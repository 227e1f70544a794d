import type { Hit } from "../search/hits.ts";
import {
  byMatch,
  compareRows,
  hasKey,
  isOfOneTable,
  isSpelledOut,
  lackedBy,
  type RowMatch,
  type RowPart,
} from "../search/match-rows.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { wordsOf } from "../text/terms.ts";
import { askedCells, claimsAbout } from "./cell-claims.ts";
import { LONGEST_ANSWER } from "./choose-quotes.ts";
import { type Standing, UNMEASURED } from "./reply-confidence.ts";
import { DOUBTS, doubtAbout, isPlainLookUp, lacksAnswer, YEAR } from "./row-doubts.ts";
import type { CitedClaim, Draft } from "./shapes.ts";

const ID = /^(?=.*\d{3})(?=.*\p{L})\S+$/u;
const doubting = (doubt: string): Standing => ({ trust: "review", doubts: [doubt] });

/**
 * Where one row and its column names hold the whole question, the answer is that row's key and the cells asked for.
 * They take the place of the rows that the models chose, which learnt from prose and cannot follow a column down.
 */
export function withCells(draft: Draft, question: string, { hits, words }: Retrieval): Draft {
  const chunks = hits.filter(({ isReplaced }) => !isReplaced).map(({ chunk }) => chunk);
  const rows = compareRows(chunks, question, words);
  const named = namedRows(rows, question, draft.claims.length === 0);
  const prose = draft.claims.filter((claim) => !isFromTable(claim, hits));
  const answering = named.filter((row) => !lacksAnswer(row) || !isComplete(row));
  const cells = fitting(claimsOfRows(answering));
  // A table does not overrule a sentence that answers.
  if (prose.length > 0 && prose[0] === draft.claims[0])
    return answering.some((row) => askedCells(row).length > 0) ? { ...draft, claims: [...prose, ...cells] } : draft;

  const quoted = draft.claims.flatMap((claim) => rows.filter((row) => quotes(claim, row.parts)));
  const [chosen] = quoted.some(isSpelledOut) ? quoted.toSorted(byMatch).filter(isSpelledOut) : quoted;
  const row = answering[0] ?? named[0] ?? chosen;
  if (!row) return draft;
  if (answering.length === 0 && lacksAnswer(row)) return { claims: prose, ...UNMEASURED };

  const isOneRow = new Set(named.map((one) => claimsAbout(one)[0]?.claim)).size <= 1;
  const doubt = isOneRow ? doubtAbout(row, rows, question) : DOUBTS.several;
  if (named.length === 0) {
    const claims = doubt === DOUBTS.computed ? draft.claims : withoutNeighbours(draft.claims, row, quoted);
    return doubt ? { claims, ...doubting(doubt) } : { ...draft, claims };
  }

  const [claims, asked] = [[...cells, ...prose], askedCells(row)];
  if (doubt || asked.length > 1) return { claims, ...doubting(doubt ?? DOUBTS.columns) };
  if (row === chosen && (draft.trust === "grounded" || asked.length === 0)) return { ...draft, claims };
  return isPlainLookUp(row, question) ? { claims, trust: "grounded" } : { claims, ...UNMEASURED };
}

const isComplete = (row: RowMatch) => lackedBy(row).length === 0;

/** The rows that fit the question best, if they hold all of it. Nearly all will do where the models found nothing. */
function namedRows(rows: RowMatch[], question: string, isLastResort: boolean): RowMatch[] {
  const matches = rows.filter(hasKey).sort(byMatch);
  const [best] = matches;
  if (!best) return [];
  const isAsClose = (row: RowMatch) => lackedBy(row).length === lackedBy(best).length;
  const found = isComplete(best) ? best : isLastResort && matches.filter(isAsClose).find(isLookedUp);
  if (found) return matches.filter((row) => byMatch(row, found) === 0);

  // "Travel and training in March" names two rows, each of which lacks the other's name.
  const listed = matches.filter((row) => isOfOneTable(row, best) && row.naming.every(({ isSpelled }) => isSpelled));
  const keys = new Set(listed.flatMap(({ naming }) => naming.flatMap(({ inValue }) => inValue)));
  const meant = listed.filter((row) => askedCells(row).length > 0 && lackedBy(row).every((word) => keys.has(word)));
  const heldByNone = lackedBy(best).filter((word) => meant.every(({ missing }) => missing.includes(word)));
  return /\b(?:and|or)\b/.test(question) && heldByNone.length === 0 ? meant : [];
}

function isLookedUp(row: RowMatch): boolean {
  if (lacksAnswer(row)) return false;
  const lacked = lackedBy(row);
  // "Who placed ORD-1042?" is shown that order's row, though no column is called "placed".
  if (askedCells(row).length === 0)
    return lacked.length === 1 && row.naming.some(({ value, isSpelled }) => isSpelled && ID.test(value));
  // The notes above a table say what its figures are, and many a table names no year.
  const notes = row.parts.flatMap(({ chunk, unit }) =>
    chunk.units
      .filter(({ kind, start }) => kind === "paragraph" && start < unit.start)
      .flatMap(({ start, end }) => wordsOf(chunk.text.slice(start, end))),
  );
  const isUndated = !notes.some((word) => YEAR.test(word));
  return lacked.every(({ word }) => notes.includes(word) || (isUndated && YEAR.test(word)));
}

/** With the row that is asked for, the models quote others that read like it, and the header that it repeats. */
function withoutNeighbours(claims: CitedClaim[], row: RowMatch, quoted: RowMatch[]): CitedClaim[] {
  if (!isSpelledOut(row)) return claims;
  const neighbours = quoted.filter((other) => !hasKey(other) && isOfOneTable(other, row));
  const headers = row.parts.flatMap(({ chunk }) =>
    chunk.units.filter(({ kind }) => kind === "header").map((unit) => ({ chunk, unit })),
  );
  const parts = [...headers, ...neighbours.flatMap(({ parts }) => parts)];
  return claims.filter((claim) => !quotes(claim, parts));
}

/** Rows of different tables read alike, so each then opens with its table's name. */
function claimsOfRows(rows: RowMatch[]): CitedClaim[] {
  const claims = rows.flatMap(claimsAbout);
  const tables = claims.map(({ citations: [cited] }) => cited?.headingPath.at(-1) ?? cited?.title);
  return new Set(tables).size > 1 ? claims.map((claim, at) => ({ ...claim, lead: tables[at] })) : claims;
}

function quotes({ citations: [cited] }: CitedClaim, parts: Omit<RowPart, "cells">[]): boolean {
  return parts.some(
    ({ chunk, unit }) => String(chunk.id) === cited?.chunkId && chunk.charStart + unit.start === cited.charStart,
  );
}

/** The first claim, and as many more as there is room for, each once. */
function fitting(claims: CitedClaim[]): CitedClaim[] {
  let length = 0;
  return claims
    .filter(({ claim }, at) => claims.findIndex((other) => other.claim === claim) === at)
    .filter(({ claim }, at) => {
      length += claim.length + 1;
      return at === 0 || length <= LONGEST_ANSWER;
    });
}

/** A table's heading is quoted only to bring in its rows. */
function isFromTable({ citations: [cited] }: CitedClaim, hits: Hit[]): boolean {
  const chunk = hits.find(({ chunk }) => String(chunk.id) === cited?.chunkId)?.chunk;
  const from = chunk?.units.filter(({ start }) => chunk.charStart + start >= (cited?.charStart ?? 0));
  const kind = from?.find((unit) => unit.kind !== "heading")?.kind;
  return kind === "row" || kind === "header";
}
