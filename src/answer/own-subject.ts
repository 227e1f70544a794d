import { plainWords, subjectWords, yearOf } from "../search/edition.ts";
import type { Sentence } from "./counterparts.ts";
import type { Disagreement } from "./shapes.ts";

const ASKS_FOR_NAME = /\b(?:who|whom|whose|where|which|name)\b/i;
/** Such a sentence has its subject elsewhere. */
const REFERS_BACK = /^(?:it|that|they|i)\b|\b(?:its|this|these|he|she|his|her)\b/i;
const GENRE = /^(?:faqs?|polic(?:y|ies)|guides?|guidelines|handbook|overview|summary|notes|rules)$/;
const MID_SENTENCE_NAME = /(?<=[\p{L},] )\p{Lu}[\p{L}\p{N}]+/gu;
/** In words. More than one name, figure or date that differs points to another subject. */
const LONGEST_VALUE = { name: 3, date: 3, figure: 1, negation: 0 };

interface Difference {
  about: Disagreement["about"];
  /** The words of `a` that differ. */
  values: string[];
  question: string;
}

/** Whether `a` speaks of its own office, ticket or village, in the words that an unrelated source uses for another. */
export function hasOwnSubject(a: Sentence, b: Sentence, { about, values, question }: Difference): boolean {
  // A caption or a field, such as "Owner: Ana", describes the page that it stands on.
  const standsAlone = a.unit.kind === "row" || (/[.!]$/.test(a.text) && !REFERS_BACK.test(a.text));
  if (!standsAlone || values.length > LONGEST_VALUE[about]) return true;
  if (about === "name" && !ASKS_FOR_NAME.test(question)) return true;
  const [ownYear, theirYear] = [a, b].map(({ chunk }) => yearOf(chunk.title));
  if (ownYear && theirYear && ownYear !== theirYear) return true;
  const subjects = new Set(
    plainWords([a.chunk.title, ...a.chunk.headingPath, about === "name" ? question : ""].join(" ")),
  );
  return plainWords(values.join(" ")).some((word) => subjects.has(word)) || isTemplateOf(a, b) || isTitledByName(a, b);
}

/**
 * "Chicago office" and "Denver office" fill in one pattern, and so do two pages with a section "Hours". "Leave policy"
 * and "Leave FAQ" do not, and neither does a shared heading that the sentence itself is about.
 */
function isTemplateOf(a: Sentence, b: Sentence): boolean {
  const [own, theirs] = [new Set(topicOf(a)), new Set(topicOf(b))];
  const shared = own.intersection(theirs).size;
  if (shared > 0 && shared < Math.min(own.size, theirs.size)) return true;
  const heading = a.chunk.headingPath.at(-1);
  if (heading === undefined || heading !== b.chunk.headingPath.at(-1) || heading === a.chunk.title) return false;
  const said = new Set(plainWords(a.text));
  return !plainWords(heading).some((word) => said.has(word));
}

/** Its title holds a key or a name that `b`'s passage never mentions, or that its own passage sets out to describe. */
function isTitledByName(a: Sentence, b: Sentence): boolean {
  const { text, units } = a.chunk;
  const prose = units.filter(({ kind }) => kind !== "heading").map(({ start, end }) => text.slice(start, end));
  const [opening = ""] = prose;
  const names = new Set(plainWords(prose.join("\n").match(MID_SENTENCE_NAME)?.join(" ") ?? ""));
  const theirs = new Set(plainWords([b.chunk.title, ...b.chunk.headingPath, b.chunk.text].join(" ")));
  const topic = topicOf(a);
  const isDescribed = opening !== a.text && plainWords(opening)[0] === topic[0] && /\b(?:is|was) an?\b/.test(opening);
  return isDescribed || topic.some((word) => !theirs.has(word) && (names.has(word) || /\d/.test(word)));
}

function topicOf({ chunk }: Sentence): string[] {
  return subjectWords(chunk.title).filter((word) => !GENRE.test(word));
}
