import { coverage, wordsFoundIn } from "../search/coverage.ts";
import type { Hit } from "../search/hits.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { passageOf } from "../sources/chunk.ts";
import { candidatesOf, type QuoteCandidate } from "./quote-candidates.ts";

const FEWEST_ENTRIES = 3;
const MOST_SOURCES = 4;
/** Of the best passage's score. */
const LEAST_SCORE = 0.6;
const LONGEST_FIELD = 60;

/** "Owner: Ana Ruiz" describes a document, and says nothing of its subject. */
export function isField(text: string): boolean {
  return text.length <= LONGEST_FIELD && /^[\w ]+: [^;]*[^.!?;]$/.test(text);
}

/** The best section that holds a list or a table, if its title and headings name all of the subject. */
export function quoteList(subject: string, retrieval: Retrieval): QuoteCandidate[] {
  const words = wordsFoundIn(retrieval.words, subject, retrieval.language);
  if (words.length === 0) return [];
  const sections = leadingHits(retrieval)
    .filter(({ chunk: { title, headingPath, language } }) => {
      return coverage(words, [title, ...headingPath].join("\n"), language) === 1;
    })
    .map((hit) => contentOf(hit, retrieval));
  const isEntry = ({ unit, text }: QuoteCandidate) => unit.kind === "row" || (unit.kind === "item" && !isField(text));
  return sections.find((section) => section.filter(isEntry).length >= FEWEST_ENTRIES) ?? [];
}

/** The first paragraph of the best passage with most of the subject's words, from each of the leading sources. */
export function quoteOverview(subject: string, retrieval: Retrieval): QuoteCandidate[] {
  const words = wordsFoundIn(retrieval.words, subject, retrieval.language);
  const about = leadingHits(retrieval).filter(
    ({ chunk }) => wordsFoundIn(words, passageOf(chunk.title, chunk), chunk.language).length > words.length / 2,
  );
  return [...Map.groupBy(about, ({ chunk }) => chunk.sourceId).values()].slice(0, MOST_SOURCES).flatMap((hits) => {
    const prose = hits
      .flatMap((hit) => contentOf(hit, retrieval))
      .filter(({ unit, text }) => unit.kind === "paragraph" && !isField(text));
    return prose.filter(({ hit, unit }) => hit === prose[0]?.hit && unit.block === prose[0].unit.block);
  });
}

function leadingHits({ hits }: Retrieval): Hit[] {
  const least = LEAST_SCORE * Math.max(...hits.map(({ text }) => text));
  return hits.filter(({ text, isReplaced }) => text >= least && !isReplaced);
}

function contentOf(hit: Hit, retrieval: Retrieval): QuoteCandidate[] {
  return candidatesOf("", { ...retrieval, hits: [hit] }).filter(({ features }) => !features.isHeading);
}
