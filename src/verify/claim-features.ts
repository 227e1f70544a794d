import { isEverydayWord } from "../entities/extract/vocabulary.ts";
import type { Entailment } from "../models/local/types.ts";
import type { Features } from "../text/linear-model.ts";
import { holds } from "./evidence.ts";
import type { Comparison, Finding } from "./finding.ts";
import { isReportingWord } from "./vocabulary.ts";
import { contentOf, isIn, type Word, type Wording } from "./wording.ts";

const LIST_BEFORE = /(?:,|\band|\bor|including|such as|as well as|like) (?:an? )?(?:[\w-]+[ -])?$/;
const LIST_AFTER = /^(?:[ -][\w-]+)?(?:[,.]| and | or )/;
const ABSTRACT = /(?:ion|ment|ness|ity|[ae]nce|ive|al|ous|ful|[ai]ble)s?$/;
const INFLECTED = /(?:ed|ing|ly)$/;
const SUMS_UP = /^(?:overall|in (?:summary|conclusion)|therefore)\b/i;

/** The claim's content words that none of its evidence has. */
export function strayWords({ claim, found }: Comparison): Word[] {
  return contentOf(claim).filter((word) => !found.some((one) => holds(one, word)));
}

/** Those that no source has, and that a writer would not choose just to report one. */
export function novelWords(comparison: Comparison): Word[] {
  return strayWords(comparison).filter(
    (word) => !isIn(word, comparison.evidence) && !isReportingWord(word.text.toLowerCase()),
  );
}

export function chancesOf(logits: Entailment): Entailment {
  const total = Math.exp(logits.entailment) + Math.exp(logits.neutral) + Math.exp(logits.contradiction);
  const chance = (logit: number) => Math.exp(logit) / total;
  return {
    entailment: chance(logits.entailment),
    neutral: chance(logits.neutral),
    contradiction: chance(logits.contradiction),
  };
}

/** What tells an invention from a paraphrase. Inventions come in runs and lists of new nouns; paraphrase is diffuse. */
export function claimFeatures(comparison: Comparison, findings: Finding[], logits: Entailment): Features {
  const { claim, found, evidence } = comparison;
  const content = contentOf(claim);
  const novel = novelWords(comparison);
  const size = content.length + claim.values.length || 1;
  const howMany = (test: (word: Word) => boolean) => Math.log1p(novel.filter(test).length);
  const isListed = ({ start, end }: Word) =>
    LIST_BEFORE.test(claim.text.slice(Math.max(0, start - 20), start)) &&
    LIST_AFTER.test(claim.text.slice(end, end + 20));
  const runs = content
    .map((word) => (novel.includes(word) ? "x" : " "))
    .join("")
    .split(" ");
  const statedPairs = new Set(found.flatMap(({ wording }) => pairsOf(wording)));
  const positions = found.map(({ at }) => at);
  const { entailment, contradiction } = chancesOf(logits);
  return {
    bias: 1,
    isStructured: Number(evidence.isStructured),
    size: Math.log(size),
    sumsUp: Number(SUMS_UP.test(claim.text)),
    novel: Math.log1p(novel.length),
    novelShare: novel.length / size,
    novelRun: Math.log1p(runs.reduce((longest, run) => Math.max(longest, run.length), 0)),
    novelListed: howMany(isListed),
    novelRare: howMany(({ text }) => !isEverydayWord(text)),
    novelAbstract: howMany(({ text }) => ABSTRACT.test(text)),
    novelInflected: howMany(({ text }) => INFLECTED.test(text)),
    otherStray: Math.log1p(strayWords(comparison).length - novel.length),
    sharedPairs: pairsOf(claim).filter((pair) => statedPairs.has(pair)).length / size,
    spread: Math.log1p(Math.max(...positions) - Math.min(...positions)),
    addsNegator: Number(addsNegator(comparison)),
    missingCount: Number(findings.some(({ kind }) => kind === "missingCount")),
    entailment,
    contradiction,
    neutralOdds: logits.neutral - logits.entailment,
    contradictionOdds: logits.contradiction - logits.entailment,
  };
}

export function addsNegator({ claim, found }: Comparison): boolean {
  return claim.hasNegator && !found.some(({ wording }) => wording.hasNegator);
}

function pairsOf(wording: Wording): string[] {
  const stems = contentOf(wording).map(({ forms }) => forms[0]);
  return stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`);
}
