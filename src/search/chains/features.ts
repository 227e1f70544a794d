import { dot } from "../vector-search.ts";
import type { AskedName, Question } from "./question.ts";
import type { Chain, Link, Target } from "./step.ts";

/** What a chain has covered so far. */
export interface Progress {
  question: Question;
  chain: Chain;
  /** By word of the question: its highest contribution in the chain. */
  best: number[];
  /** The rarity of the words that no passage holds, and of all words. */
  left: number;
  total: number;
  /** The question's names that no passage is about, and that none mentions. */
  undescribed: Set<AskedName>;
  unmentioned: Set<AskedName>;
}

export function progressOf(question: Question, chain: Chain): Progress {
  const targets = chain.steps.map((step) => step.target);
  const best = question.words.map((_, at) => Math.max(0, ...targets.map((one) => one.contributions[at] ?? 0)));
  const outside = (met: AskedName[]) =>
    new Set(question.asked.filter((name) => !met.some(({ start, end }) => start <= name.start && name.end <= end)));
  return {
    question,
    chain,
    best,
    left: question.words.reduce((sum, word, at) => sum + (best[at] ? 0 : word.rarity), 0),
    total: question.words.reduce((sum, word) => sum + word.rarity, 0) || 1,
    undescribed: outside(targets.flatMap((one) => one.about)),
    unmentioned: outside(targets.flatMap((one) => one.mentions)),
  };
}

const flag = (condition: unknown) => (condition ? 1 : 0);
const most = (names: AskedName[], value: (name: AskedName) => number) =>
  names.reduce((best, name) => Math.max(best, value(name)), 0);

export function openingFeatures(target: Target) {
  const { about, mentions } = target;
  return {
    keywords: target.keywords,
    nearness: target.nearness,
    relevance: target.relevance,
    coverage: target.coverage,
    sourceCoverage: target.sourceCoverage,
    sourceKeywords: target.sourceKeywords,
    subjectAsked: target.subjectAsked,
    named: most(about, (name) => flag(!name.isInner) * name.properness),
    namedWeight: most(about, (name) => flag(!name.isInner) * Math.min(name.weight, 20)) / 10,
    namedOpening: flag(target.isOpening) * most(about, (name) => flag(!name.isInner) * name.properness),
    mentioned: most(mentions, (name) => flag(!name.isInner) * name.properness * name.rarity) / 10,
  };
}

export function extensionFeatures(progress: Progress, target: Target, link: Link | undefined) {
  const { question, chain, best, left, total } = progress;
  const { wording, words } = question;
  let [gain, fresh, rarestFresh, shared] = [0, 0, 0, 0];
  target.contributions.forEach((contribution, at) => {
    if (!contribution) return;
    const rarity = words[at]?.rarity ?? 0;
    gain += Math.max(0, contribution - (best[at] ?? 0));
    if (best[at]) shared += rarity;
    else [fresh, rarestFresh] = [fresh + rarity, Math.max(rarestFresh, rarity)];
  });
  const { steps } = chain;
  const isSameSource = steps.some((step) => step.target.sourceId === target.sourceId);
  const other = flag(!isSameSource);
  const length = new Set(steps.map((step) => step.target.sourceId)).size;
  const about = target.about.filter((name) => progress.undescribed.has(name) && !name.isInner);
  const mentions = target.mentions.filter((name) => progress.unmentioned.has(name) && !name.isInner);
  const named = most(about, (name) => name.properness);
  const isLinked = flag(link);
  const exit = link?.exit;
  const isAbout = link?.role === "subject" || link?.role === "lead";
  const toSubject = isAbout ? 1 : (link?.inSubject ?? 0) * (link?.ofSubject ?? 0);
  const unasked = exit ? 1 - exit.asked : 0;
  const rarity = (exit?.name.rarity ?? 0) / 10;
  const closeness = Math.max(
    0,
    ...steps.map(({ target: { vector } }) =>
      vector && vector.length === target.vector?.length ? dot(vector, target.vector) : 0,
    ),
  );
  const comparison = flag(wording.comparison.length);
  const nesting = Math.min(wording.nesting.length, 3);
  const isBranch = flag(link && steps.some((step) => step.link?.from === link.from));
  const fromLinked = flag(steps.some((step) => step.target === link?.from && step.link));
  return {
    second: other * flag(length === 1),
    third: other * flag(length === 2),
    fourth: other * flag(length === 3),
    sameSource: 1 - other,
    sameSourceFresh: ((1 - other) * fresh) / 10,
    questionLength: other * Math.log(words.length + 1),
    laterQuestionLength: other * flag(length > 1) * Math.log(words.length + 1),
    nesting: other * nesting,
    laterNesting: other * flag(length > 1) * nesting,
    concept: other * flag(wording.concept.length + wording.personal.length),
    statement: other * flag(wording.asking.length === 0),
    left: (other * left) / total,
    gain: gain / 10,
    fresh: fresh / 10,
    freshShare: fresh / (left + 3),
    rarestFresh: rarestFresh / 10,
    anyFresh: flag(fresh),
    shared: (other * shared) / total,
    keywords: other * target.keywords,
    nearness: other * target.nearness,
    relevance: other * target.relevance,
    closeness: other * closeness,
    isOpening: other * flag(target.isOpening),
    named,
    namedWeight: most(about, (name) => Math.min(name.weight, 20)) / 10,
    namedInComparison: named * comparison,
    namesake: other * flag(target.about.some((name) => !progress.undescribed.has(name))),
    subjectAsked: other * target.subjectAsked,
    mentioned: most(mentions, (name) => name.properness * name.rarity) / 10,
    linked: isLinked,
    linkedFresh: (isLinked * unasked * fresh) / 10,
    linkedNearness: isLinked * target.nearness,
    linkedCloseness: isLinked * closeness,
    rarity: rarity * unasked,
    properness: (exit?.name.properness ?? 0) * unasked,
    confidence: exit?.confidence ?? 0,
    asked: exit?.asked ?? 0,
    toSubject: toSubject * unasked,
    toSubjectExactly: flag(isAbout) * unasked,
    toRareSubject: toSubject * rarity * unasked,
    toSubjectInComparison: toSubject * unasked * comparison,
    inSubject: (link?.inSubject ?? 0) * unasked,
    toMention: flag(link?.role),
    fromSubject: exit?.ownSubject ?? 0,
    fromInner: flag(exit?.role === "inner"),
    fromPhrase: flag(exit?.role === "phrase"),
    byIdentifier:
      flag(exit?.type === "Ticket" || exit?.type === "PR" || exit?.role === "link" || link?.role === "link") * unasked,
    byAuthor: flag(exit?.role === "author"),
    byPerson: flag(exit?.type === "Person") * unasked,
    sentenceCoverage: (exit?.sentenceCoverage ?? 0) * unasked,
    before: (Math.min(exit?.before ?? 0, 6) / 6) * unasked,
    after: (Math.min(exit?.after ?? 0, 6) / 6) * unasked,
    order: Math.log((exit?.order ?? 0) + 1),
    branch: isBranch,
    fromLinked,
    fromLinkedInComparison: fromLinked * comparison,
    reused: flag(exit && steps.some((step) => step.link?.exit.name.entity.id === exit.name.entity.id)),
    seenEarlier: flag(
      exit && steps.some((step) => step.target !== link?.from && exit.name.entity.slots.has(step.target.slot)),
    ),
  };
}
