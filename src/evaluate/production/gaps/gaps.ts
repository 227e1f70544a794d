import { z } from "zod";
import type { UserReader } from "../../../access/reader.ts";
import { Problem } from "../../../errors.ts";
import type { Models } from "../../../models/models.ts";
import type { Database } from "../../../store/store.ts";
import { masking, maskingOf } from "../questions.ts";
import { countOf, PAGE_SIZE, page, type Scope, scope } from "../scope.ts";
import { createMeaningReader } from "./by-meaning.ts";
import { findTopics, type Unmet, unmetIn } from "./find-topics.ts";
import { labelOf } from "./topic-words.ts";

const EXAMPLES = 3;

export const gapQuery = scope.extend({ page });

const gap = z.object({
  id: z.string().describe("That of one of its replies"),
  label: z.string().nullable().describe("Null while its questions are masked"),
  examples: z.array(z.string()).describe("Its commonest wordings; empty while they are masked"),
  graph: z.string(),
  count: z.int(),
  unanswered: z.int(),
  thumbsDown: z.int(),
  people: z.int(),
  lastAt: z.number().describe("Milliseconds since 1970"),
});

export const gapList = masking.extend({
  gaps: z.array(gap).describe("Largest first"),
  total: z.int(),
  pageSize: z.int(),
  questionCount: z.int().describe("Unanswered or voted down"),
  groupedCount: z.int().describe("Fewer where some were erased, or there are too many to group"),
});

/** Unanswered and down-voted questions, by topic. */
export function createGaps(db: Database, models: Models) {
  const readMeanings = createMeaningReader(models);
  return {
    async list(viewer: UserReader, { page, ...asked }: z.infer<typeof gapQuery>): Promise<z.infer<typeof gapList>> {
      const topics = await findTopics(db, viewer, asked, readMeanings);
      const questions = topics.flat();
      const isMasked = questions.some(({ isShown }) => !isShown);
      return {
        gaps: topics.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).flatMap(describeGap),
        ...{ total: topics.length, pageSize: PAGE_SIZE, groupedCount: questions.length },
        questionCount: await countOf(unmetIn(db, asked)),
        ...(await maskingOf(db, isMasked)),
      };
    },
    async replyIdsOf(viewer: UserReader, asked: Scope, gapId: string): Promise<string[]> {
      const topics = await findTopics(db, viewer, asked, readMeanings);
      const topic = topics.find((questions) => questions.some(({ id }) => id === gapId));
      if (!topic) throw new Problem("notFound", "There is no such gap in this period.");
      return topic.map(({ id }) => id);
    },
  };
}

function describeGap(questions: Unmet[]): z.infer<typeof gap>[] {
  const [first] = questions;
  if (!first) return [];
  const wordings = [...Map.groupBy(questions, ({ terms }) => terms.join(" ")).values()]
    .sort((a, b) => b.length - a.length)
    .flatMap(([wording]) => (wording?.isShown ? wording : []));
  return [
    {
      id: first.id,
      label: first.isShown ? labelOf(wordings) : null,
      examples: wordings.slice(0, EXAMPLES).map(({ question }) => question),
      graph: first.graph,
      count: questions.length,
      unanswered: questions.filter(({ isUnanswered }) => isUnanswered).length,
      thumbsDown: questions.filter(({ isVotedDown }) => isVotedDown).length,
      people: new Set(questions.map(({ userId }) => userId)).size,
      lastAt: Math.max(...questions.map(({ at }) => at)),
    },
  ];
}
