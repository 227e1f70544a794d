import type { Hit } from "../search/hits.ts";
import { byMatch, hasKey, isTelling, matchRows, type RowMatch } from "../search/match-rows.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { askedCells, claimsAbout } from "./cell-claims.ts";
import { LONGEST_ANSWER } from "./choose-quotes.ts";
import { type Standing, UNMEASURED } from "./reply-confidence.ts";
import type { CitedClaim, Draft } from "./shapes.ts";

const ID = /^(?=.*\d{3})\S+$/;
const ASKS_FOR_COUNT = /^(?:much|many)$/;
const SEVERAL_ROWS: Standing = { trust: "review", doubts: ["Several rows fit the question, and there may be more."] };

/**
 * Where one row and its column names hold the whole question, the answer is that row's key and the cells asked for.
 * They take the place of the rows that the models chose, which learnt from prose and cannot follow a column down.
 */
export function withCells(draft: Draft, question: string, { hits, words }: Retrieval): Draft {
  const chunks = hits.filter(({ isReplaced }) => !isReplaced).map(({ chunk }) => chunk);
  const matches = matchRows(chunks, question, words);
  const [best] = matches;
  if (!best || !hasKey(best) || !(isComplete(best) || (draft.claims.length === 0 && isLookedUp(best)))) return draft;

  const answers = matches.filter((row) => byMatch(row, best) === 0).map(claimsAbout);
  const cells = fitting(answers.flat());
  const asked = askedCells(best);
  const prose = draft.claims.filter((claim) => !isFromTable(claim, hits));
  // A table does not overrule a sentence that answers.
  if (prose.length > 0 && prose[0] === draft.claims[0])
    return asked.length > 0 ? { ...draft, claims: [...prose, ...cells] } : draft;

  const claims = [...cells, ...prose];
  if (new Set(answers.map(([first]) => first?.claim)).size > 1) return { claims, ...SEVERAL_ROWS };
  const [own, theirs] = [cells[0]?.citations[0], draft.claims[0]?.citations[0]];
  const modelsAgree = own?.chunkId === theirs?.chunkId && own?.charStart === theirs?.charStart;
  if (modelsAgree && (draft.trust === "grounded" || asked.length === 0)) return { ...draft, claims };
  // "Cost" is answered by an amount of money, and perhaps not by a bare figure.
  const isMoney = asked.some(({ name, value }) => /\p{Sc}/u.test(name + value));
  const isCertain = asked.length > 0 && (isMoney || best.missing.every(({ word }) => ASKS_FOR_COUNT.test(word)));
  return isCertain ? { claims, trust: "grounded" } : { claims, ...UNMEASURED };
}

const isComplete = ({ missing }: RowMatch) => !missing.some(isTelling);

/** "Who placed ORD-1042?" is shown that order's row, though no column is called "placed". */
function isLookedUp(row: RowMatch): boolean {
  const isById = row.naming.some(({ value, valueFit }) => valueFit >= 1 && ID.test(value) && /\p{L}/u.test(value));
  return isById && row.missing.filter(isTelling).length === 1 && askedCells(row).length === 0;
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
