import type { EntityType } from "../../entities/mention.ts";
import { ENGLISH } from "../../text/languages.ts";

const POSSESSIVE = String.raw`\b(?!(?:who|what|where|when|how|it|that|there|let)['’])\w+['’]s\b`;

const MARKERS = {
  /** A thing described by its relation to another: "the PR that", "Ana's". */
  nesting: new RegExp(
    String.raw`\b(?:the|an?) [\w-]+(?: [\w-]+){0,2} (?:that|which|who|whom|whose|where)\b|\b(?:of|behind) the [\w-]+ (?:of|behind|for)\b|\bwhose\b|${POSSESSIVE}`,
    "g",
  ),
  /** The more of these two a question has, the more things must be found. */
  pointer: new RegExp(String.raw`\b(?:the|whose|whoever)\b|${POSSESSIVE}`, "g"),
  joint: /(?<=.)\b(?:of|for|behind|after|that|which|who|where)\b/g,
  relation: /\b(?:who|whom|caused? by|depends? on|which (?:pr|pull request|ticket|team|service)|led to|behind)\b/g,
  comparison: /\b(?:both|same|in common|earlier|later|first|older|younger|longer|more|or)\b/g,
  concept: /\b(?:explain|describe|overview|architecture|summar\w+|why|how (?:do|does|can|should|to))\b/g,
  personal: /\b(?:i|my|me)\b/g,
  /** A sentence to be looked up, which asks nothing. */
  statement:
    /^(?!(?:name|list|find|show|tell|give|identify|get|please|look|compare|i|we)\b)(?!.*(?:\b(?:what|which|who|whom|whose|when|where|how|why)\b|\?)).*\.$/gs,
};

/** The words of each kind that a question holds. English only: in other languages the results alone decide. */
export type Wording = Record<keyof typeof MARKERS, string[]>;

export function wordingOf(question: string, language: string): Wording {
  const found = Object.entries(MARKERS).map(([kind, pattern]) => [kind, question.toLowerCase().match(pattern) ?? []]);
  // Only in English can a statement be told from a request.
  return { ...Object.fromEntries(found), ...(language !== ENGLISH && { statement: [] }) };
}

const TYPE_WORDS: [EntityType, RegExp][] = [
  ["PR", /\b(?:prs?|(?:pull|merge) requests?|fix|change|patch|commit)\b/i],
  ["Ticket", /\b(?:tickets?|issues?|bugs?|action item|follow-up)\b/i],
  ["Service", /\bservices?\b/i],
  ["Team", /\b(?:teams?|squads?)\b/i],
];

/** The kinds of source that a question speaks of, as in "the PR that fixed the ticket". */
export function typesIn(question: string): EntityType[] {
  return TYPE_WORDS.flatMap(([type, words]) => (words.test(question) ? type : []));
}
