import { activeSpan } from "#sdk";
import type { Embedder } from "../../models/embedders.ts";
import type { LanguageModel, Models } from "../../models/models.ts";
import { lastChangeByGraph } from "../../sources/changes.ts";
import { batchesOf, type Database } from "../../store/store.ts";
import { ENGLISH } from "../../text/languages.ts";
import { candidatePairs, mayMergeUnasked, type Pair, textOf } from "./candidates.ts";
import { judgePair, questionOf } from "./judge-pair.ts";
import { type Spelling, spellingCode } from "./postings.ts";
import { scanMentions } from "./stored-mentions.ts";
import {
  decisionsOf,
  decodePair,
  deleteRulings,
  encodePair,
  saveVerdicts,
  type Verdict,
  verdictsOf,
} from "./verdicts.ts";

const MERGE_AT = 0.92;
const ASK_AT = 0.85;
export const MAX_CALLS = 100;
export const MAX_FAILURES = 3;

/** A spelling, and one source that has it. */
type Found = Spelling & { sourceId: string };
type Finder = (spelling: Spelling) => Found | undefined;

/** Gives a verdict to each new pair of like names, in the graphs whose sources or models have changed. */
export async function resolvePending(db: Database, models: Models, signal: AbortSignal): Promise<void> {
  const embedder = models.embedders.forLanguage(ENGLISH);
  if (!embedder) return;
  const chosen = JSON.stringify([embedder.name, models.judge?.name]);
  const resolved = await db.selectFrom("resolvedGraphs").selectAll().where("models", "=", chosen).execute();
  const budget = { calls: MAX_CALLS, failures: MAX_FAILURES };
  let embedded = 0;
  for (const { graph, revision } of await lastChangeByGraph(db)) {
    if (resolved.some((done) => done.graph === graph && done.revision === revision)) continue;
    const { spellings, find, kept } = await forgetAbsentNames(db, graph);
    const known = new Set(kept.filter((verdict) => verdict.embedder === embedder.name).map(({ pair }) => pair));
    const pairs = candidatePairs(spellings).filter((pair) => !known.has(encodePair(pair)));
    for (const batch of batchesOf(pairs, 200)) await saveVerdicts(db, await measure(graph, batch, embedder, signal));
    embedded += pairs.length;
    if (models.judge) await askAboutOpenPairs(db, graph, { judge: models.judge, find, budget, signal });
    await db
      .insertInto("resolvedGraphs")
      .values({ graph, models: chosen, revision })
      .onConflict((conflict) => conflict.column("graph").doUpdateSet({ models: chosen, revision }))
      .execute();
  }
  activeSpan()?.setAttributes({ routine: (embedded === 0 && budget.calls === MAX_CALLS) || undefined });
}

/** Deletes the verdicts and decisions about names that no source has any more, and returns what remains. */
export async function forgetAbsentNames(db: Database, graph: string) {
  // Read before the names, so that nothing about a name that comes meanwhile is taken for stale.
  const [verdicts, decisions] = [await verdictsOf(db, graph), await decisionsOf(db, graph)];
  const unseen = new Set(decisions.flatMap(({ firstKey, secondKey }) => [firstKey, secondKey]));
  const found = new Map<string, Found>();
  const idOf = (spelling: Spelling) => `${spellingCode(spelling)} ${spelling.key}`;
  await scanMentions(db, graph, (mentions, sourceId) => {
    for (const mention of mentions) {
      const { key, label, type, aliases = [] } = mention;
      if (!found.has(idOf(mention))) found.set(idOf(mention), { key, label, type, sourceId });
      if (unseen.size > 0) for (const seen of [key, ...aliases]) unseen.delete(seen);
    }
  });
  const find: Finder = (spelling) => found.get(idOf(spelling));
  const { kept = [], stale = [] } = Object.groupBy(verdicts, ({ pair }) =>
    decodePair(pair).every(find) ? "kept" : "stale",
  );
  await deleteRulings(db, graph, {
    pairs: stale.map(({ pair }) => pair),
    decisionIds: decisions.filter((one) => unseen.has(one.firstKey) || unseen.has(one.secondKey)).map(({ id }) => id),
  });
  return { spellings: found.values(), find, kept };
}

async function measure(graph: string, pairs: Pair[], embedder: Embedder, signal: AbortSignal): Promise<Verdict[]> {
  const vectors = new Map<string, Float32Array | undefined>();
  for (const texts of batchesOf([...new Set(pairs.flat().map(textOf))], embedder.batchSize)) {
    signal.throwIfAborted();
    const embedded = await embedder.embed(texts, "indexing", signal);
    for (const [at, text] of texts.entries()) vectors.set(text, embedded[at]);
  }
  return pairs.map((pair) => {
    const [one, other] = pair.map((spelling) => vectors.get(textOf(spelling)));
    const similarity = one?.reduce((sum, value, at) => sum + value * (other?.[at] ?? 0), 0) ?? 0;
    const isObvious = similarity >= MERGE_AT && mayMergeUnasked(pair);
    const outcome = isObvious ? "embedding" : similarity >= ASK_AT ? "open" : "different";
    return { graph, pair: encodePair(pair), embedder: embedder.name, similarity, outcome, failures: 0 };
  });
}

interface Asking {
  judge: LanguageModel;
  find: Finder;
  /** What is left for this run. */
  budget: { calls: number; failures: number };
  signal: AbortSignal;
}

async function askAboutOpenPairs(db: Database, graph: string, { judge, find, budget, signal }: Asking): Promise<void> {
  // A pair on which the model always fails must not hold up the others.
  const open = (await verdictsOf(db, graph, "open")).sort((a, b) => a.failures - b.failures);
  for (const [question, verdicts] of Map.groupBy(open, ({ pair }) => questionOf(decodePair(pair)))) {
    if (budget.calls === 0 || budget.failures === 0) return;
    budget.calls--;
    const sourceIds = verdicts.flatMap(({ pair }) => decodePair(pair)).flatMap((one) => find(one)?.sourceId ?? []);
    // The failure is on the call's span.
    const isSame = await judgePair(judge, question, { sourceIds, signal }).catch(() => undefined);
    signal.throwIfAborted();
    if (isSame === undefined) budget.failures--;
    await saveVerdicts(
      db,
      verdicts.map((verdict) =>
        isSame === undefined
          ? { ...verdict, failures: verdict.failures + 1 }
          : { ...verdict, outcome: isSame ? "model" : "different" },
      ),
    );
  }
}
