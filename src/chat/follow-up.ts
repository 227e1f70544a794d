import type { LanguageModel } from "../models/models.ts";
import { attempt } from "../search/attempt.ts";
import { type Degradation, LONGEST_QUESTION } from "../search/shapes.ts";
import { ASKING_WORDS, ENGLISH, stopWordsOf } from "../text/languages.ts";
import { stemFor } from "../text/stem.ts";
import { wordsOf } from "../text/terms.ts";
import { inSpan } from "../traces/in-span.ts";
import type { Turn } from "./conversations.ts";

const REMEMBERED_TURNS = 3;
const MOST_CARRIED_WORDS = 6;
const INSTRUCTIONS = `Rewrite the last question so that it can be understood without the conversation.
Replace words such as "it" and "that" with what they refer to. Keep its language. Do not answer it.
If it already stands alone, repeat it. Reply with the question only.`;

const ELLIPSIS = /^(?:and\s+)?(?:what|how) about\b|^(?:and|same)\s+(?=(?:for|in|at|on|with|during|if)\b)/i;
const REFERENCE =
  /\b(?:it|its|they|them|their|he|him|his|she|her|this|that|these|those|one|ones)\b|(?<!\b(?:is|are|was|were) )\bthere\b/;
const POINTS_AT_NOTHING =
  /\b(?:it (?:is )?(?:possible|ok|okay|true|allowed|necessary|safe|take|cost) (?=to|that|if)|this (?=year|month|week|quarter))/g;

export type EarlierTurn = Pick<Turn, "standalone" | "reply">;

/** The question as it can be searched for. A router that fails is added to `degraded`, and rules stand in for it. */
export async function resolveFollowUp(
  router: LanguageModel | undefined,
  { question, turns, signal }: { question: string; turns: EarlierTurn[]; signal?: AbortSignal },
  degraded: Degradation[],
): Promise<string> {
  const previous = turns.at(-1);
  if (!previous) return question;
  // The router's prompt quotes earlier answers.
  const sourceIds = turns.flatMap((turn) => turn.reply?.citations.map((citation) => citation.sourceId) ?? []);
  const rewritten =
    router &&
    (await attempt("router", degraded, () =>
      inSpan("restate follow-up", { attributes: { sourceIds }, signal }, () =>
        rewriteFollowUp(router, question, turns, signal),
      ),
    ));
  return rewritten ?? completeFollowUp(question, previous.standalone);
}

/** Asks a model to make the question stand alone. */
async function rewriteFollowUp(
  model: LanguageModel,
  question: string,
  turns: EarlierTurn[],
  signal?: AbortSignal,
): Promise<string> {
  const history = turns
    .slice(-REMEMBERED_TURNS)
    .map((turn) => `Question: ${turn.standalone}\nAnswer: ${turn.reply?.answer ?? "(withdrawn)"}`);
  const prompt = `${history.join("\n\n")}\n\nLast question: ${question}`;
  let text = "";
  for await (const delta of model.stream({ instructions: INSTRUCTIONS, prompt, maxOutputTokens: 1000 }, signal))
    text += delta;
  const rewritten = text
    .replace(/<think>[\s\S]*?<\/think>/, "")
    .trim()
    .replace(/^(?:last )?question: */i, "");
  const kept = new Set(topicOf(rewritten).map(stemFor(ENGLISH)));
  const topic = topicOf(question).map(stemFor(ENGLISH));
  // Small models answer the question, or ask a different one.
  const isFaithful =
    topic.filter((term) => kept.has(term)).length >= topic.length / 2 &&
    (!question.endsWith("?") || rewritten.endsWith("?"));
  if (!rewritten || rewritten.includes("\n") || rewritten.length > question.length + 300 || !isFaithful) {
    throw new Error(`${model.name} did not restate the follow-up question.`);
  }
  return rewritten;
}

/** Without a model: a question that leans on the last one borrows its topic, and any other stands alone. */
export function completeFollowUp(question: string, previous: string): string {
  const own = topicOf(question);
  const isElliptical = ELLIPSIS.test(question);
  // In "If I lose my badge, who replaces it?", the pronoun has its noun already.
  const reference = REFERENCE.exec(
    question.replace(/^./, (first) => first.toLowerCase()).replace(POINTS_AT_NOTHING, ""),
  );
  const refersBack = reference !== null && topicOf(question.slice(0, reference.index)).length <= 1 && own.length <= 3;
  if (!isElliptical && !refersBack && own.length > 0) return question;

  const bare = (text: string) => text.replace(/[\s?.!]+$/, "");
  if (isElliptical)
    return `${bare(previous)} (${bare(question.replace(ELLIPSIS, "").trim())})?`.slice(-LONGEST_QUESTION);
  const carried = topicOf(previous)
    .filter((word) => !own.includes(word))
    .slice(-MOST_CARRIED_WORDS);
  return carried.length > 0 ? `${bare(question)} (${carried.join(" ")})?` : question;
}

function topicOf(text: string): string[] {
  return [...new Set(wordsOf(text))].filter((word) => !stopWordsOf(ENGLISH).has(word) && !ASKING_WORDS.has(word));
}
