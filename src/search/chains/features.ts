// What a step is scored by. `bench/fit-chains.ts` fits a weight for each feature, in this order, to `weights.json`.
// Rarities and BM25 are divided by 10, so that all features are near 1 and the fit shrinks them alike.
import { isNumbered } from "../../entities/extract/identifiers.ts";
import { isAbout } from "../../entities/mention.ts";
import type { Progress } from "./progress.ts";
import type { AskedName, Question } from "./question.ts";
import type { Link, Target } from "./step.ts";

const flag = (condition: unknown) => (condition ? 1 : 0);

/** The highest value among the names that the question gives whole, and that are still `wanted`. */
function most(names: AskedName[], value: (name: AskedName) => number, wanted?: Set<AskedName>): number {
  let best = 0;
  for (const name of names) if (!name.isInner && (!wanted || wanted.has(name))) best = Math.max(best, value(name));
  return best;
}
const properness = (name: AskedName) => name.properness;
const weight = (name: AskedName) => Math.min(name.weight, 20) / 10;
const telling = (name: AskedName) => (name.properness * name.rarity) / 10;

/** The first passage of a chain. */
export function openingFeatures({ wording }: Question, { about, mentions, ...target }: Target) {
  // "The PR that fixed the ticket behind the outage" describes a path, which starts at what it names last.
  const depth =
    wording.statement.length > 0 ? 0 : Math.log1p(wording.pointer.length) * Math.log1p(wording.joint.length);
  return {
    keywords: target.keywords,
    nearness: target.nearness,
    relevance: target.relevance,
    coverage: target.coverage,
    sourceCoverage: target.sourceCoverage,
    subjectAsked: target.subjectAsked,
    named: most(about, weight),
    namedOpening: flag(target.isOpening) * most(about, properness),
    mentioned: most(mentions, telling),
    nestedEnd: depth * target.endCoverage,
    nestedCoverage: depth * target.coverage,
    // The reranker learnt from questions, and is a weaker guide to anything else.
    statementRelevance: wording.statement.length * target.relevance,
    statementNearness: wording.statement.length * target.nearness,
  };
}

/** A later passage: whether the question needs one, and what this one adds. */
export function additionFeatures(progress: Progress, target: Target) {
  const { question, chain, best, left, sourceIds, undescribed, unmentioned } = progress;
  const { wording, words, length, rarity } = question;
  let [gain, fresh, repeated] = [0, 0, 0];
  for (let at = 0; at < words.length; at++) {
    const contribution = target.contributions[at];
    if (!contribution) continue;
    gain += Math.max(0, contribution - (best[at] ?? 0));
    if (best[at]) repeated += words[at]?.rarity ?? 0;
    else fresh += words[at]?.rarity ?? 0;
  }
  const isNew = flag(!sourceIds.has(target.sourceId));
  const pointers = Math.log1p(wording.pointer.length);
  return {
    sameSource: 1 - isNew,
    second: isNew * flag(sourceIds.size === 1),
    third: isNew * flag(sourceIds.size === 2),
    fourth: isNew * flag(sourceIds.size === 3),
    questionLength: isNew * Math.log1p(length),
    nesting: isNew * Math.min(wording.nesting.length, 3),
    pointers: isNew * pointers,
    laterPointers: isNew * flag(sourceIds.size > 1) * pointers,
    joints: isNew * Math.log1p(wording.joint.length),
    statement: isNew * wording.statement.length,

    gain: (gain / 10) * (length / (words.length || 1)),
    freshShare: fresh / (left + 3),
    repeatedShare: (isNew * repeated) / rarity,
    nearness: isNew * target.nearness,
    relevance: isNew * target.relevance,
    subjectAsked: isNew * target.subjectAsked,
    named: most(target.about, weight, undescribed),
    namedInComparison: flag(wording.comparison.length) * most(target.about, properness, undescribed),
    namesake: isNew * flag(target.about.some((name) => !undescribed.has(name))),
    sameSubject: isNew * flag(target.subject && chain.steps.some((step) => step.target.subject === target.subject)),
    mentioned: most(target.mentions, telling, unmentioned),
    typeAsked: flag(target.askedType && chain.steps.every((step) => step.target.askedType !== target.askedType)),
  };
}

/** The link that a later passage is reached by. A name that the question gives leads nowhere new, so most count less. */
export function linkFeatures(
  { question, chain: { steps } }: Progress,
  { from, exit, role, inSubject, ofSubject }: Link,
) {
  const unasked = 1 - exit.asked;
  const rarity = exit.name.rarity / 10;
  const toSubject = isAbout(role) ? 1 : inSubject * ofSubject;
  const fromLinked = flag(steps.some((step) => step.target === from && step.link));
  return {
    linked: 1,
    rarity: rarity * unasked,
    asked: exit.asked,
    askedRarity: rarity * exit.asked,
    confidence: exit.confidence,
    byIdentifier: flag(isNumbered(exit) || exit.role === "link" || role === "link") * unasked,
    byOwnIdentifier: flag(isNumbered(exit) && exit.role === "subject"),
    byPerson: flag(exit.type === "Person") * unasked,
    byAuthor: flag(exit.role === "author"),

    toSubject: toSubject * unasked,
    toRareSubject: toSubject * rarity * unasked,
    toAuthorsPage: toSubject * flag(exit.role === "author"),
    inSubject: inSubject * unasked,
    toMention: flag(role),

    fromSubject: exit.ownSubject,
    fromInner: flag(exit.role === "inner"),
    fromPhrase: flag(exit.role === "phrase"),
    sentenceCoverage: exit.sentenceCoverage * unasked,
    introduced: (Math.min(exit.introduced, 6) / 6) * unasked,
    introducedPerson: flag(exit.type === "Person" && exit.introduced) * unasked,
    order: Math.log1p(exit.order),

    branch: flag(steps.some((step) => step.link?.from === from)),
    fromLinked,
    fromLinkedInComparison: fromLinked * flag(question.wording.comparison.length),
  };
}
