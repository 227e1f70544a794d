import { setImmediate as nextTurn } from "node:timers/promises";
import { sql } from "kysely";
import type { UserReader } from "../../../access/reader.ts";
import type { Database } from "../../../store/store.ts";
import { detectLanguage } from "../../../text/detect-language.ts";
import { ENGLISH } from "../../../text/languages.ts";
import { withoutHiddenWords } from "../../replies/follow-ups.ts";
import { isOfKind } from "../measures.ts";
import { seesOthersQuestions } from "../questions.ts";
import { repliesIn, type Scope } from "../scope.ts";
import { joinByMeaning, MOST_EMBEDDED, type ReadMeanings } from "./by-meaning.ts";
import { groupByWords } from "./by-words.ts";
import { topicTermsOf } from "./topic-words.ts";

const MOST_QUESTIONS = 5000;
const READ_AT_ONCE = 200;
const READ_CHARACTERS = 200;

export interface Unmet {
  id: string;
  at: number;
  userId: string | null;
  graph: string;
  isUnanswered: boolean;
  isVotedDown: boolean;
  isShown: boolean;
  question: string;
  language: string;
  terms: string[];
}

/** The replies that gave no answer, or one that was voted down. */
export const unmetIn = (db: Database, scope: Scope) =>
  repliesIn(db, scope).where((eb) => eb.or([isOfKind("unanswered"), isOfKind("thumbsDown")]));

/** The latest such questions by topic, largest first. Their text is not masked yet. */
export async function findTopics(
  db: Database,
  viewer: UserReader,
  scope: Scope,
  readMeanings: ReadMeanings,
): Promise<Unmet[][]> {
  // An admin who saw others' masked questions gather around their own would learn what those are about.
  const apart = Map.groupBy(await readUnmet(db, viewer, scope), ({ graph, isShown }) => `${isShown} ${graph}`);
  const bySize = (a: Unmet[], b: Unmet[]) => b.length - a.length;
  const groups = [...apart.values()].map((questions) => groupByWords(questions).sort(bySize));
  const largest = groups.flat().sort(bySize).slice(0, MOST_EMBEDDED);
  const firsts = new Set(largest.flatMap(([first]) => first ?? []));
  const meaningOf = await readMeanings([...firsts]);
  const withMeaning = (items: Unmet[]) => ({
    items,
    meaning: items[0] && firsts.has(items[0]) ? meaningOf(items[0]) : undefined,
  });
  return groups.flatMap((some) => joinByMeaning(some.map(withMeaning))).sort(bySize);
}

const startOf = <Column extends "question" | "asked">(column: Column) =>
  sql<string>`substr(${sql.ref(column)}, 1, ${sql.lit(READ_CHARACTERS)})`.as(column);

async function readUnmet(db: Database, viewer: UserReader, scope: Scope): Promise<Unmet[]> {
  const seesOthers = await seesOthersQuestions(db, viewer);
  const rows = await unmetIn(db, scope)
    .innerJoin("replyTexts", "replyTexts.replyId", "id")
    .select(["id", "replies.at", "userId", "conversationId", "graph", "abstained", "rating"])
    .select([startOf("question"), startOf("asked")])
    .orderBy("replies.at", "desc")
    .orderBy("id")
    .limit(MOST_QUESTIONS)
    .execute();
  const unmet: Unmet[] = [];
  for (const { abstained, rating, asked, conversationId, ...row } of await withoutHiddenWords(db, viewer, rows)) {
    if (unmet.length % READ_AT_ONCE === 0) await nextTurn();
    const language = (await detectLanguage(row.question)) ?? ENGLISH;
    unmet.push({
      ...{ ...row, language, terms: topicTermsOf(row.question, language) },
      isUnanswered: abstained === 1,
      isVotedDown: rating === "down",
      isShown: seesOthers || row.userId === viewer.id,
    });
  }
  return unmet;
}
