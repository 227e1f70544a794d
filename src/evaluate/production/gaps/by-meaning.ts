import { LRUCache } from "lru-cache";
import type { Embedder } from "../../../models/embedders.ts";
import type { Models } from "../../../models/models.ts";
import { dot } from "../../../search/vector-search.ts";
import { batchesOf } from "../../../store/store.ts";

/** Bounds the time to embed, and to compare each with each. */
export const MOST_EMBEDDED = 400;
const LEAST_COSINE = 0.5;

export interface Meaning {
  model: string;
  vector: Float32Array;
}

interface Worded {
  question: string;
  language: string;
}

export type ReadMeanings = (questions: Worded[]) => Promise<(question: Worded) => Meaning | undefined>;

/** Uses only models that are on this machine already: a report neither downloads one nor pays a provider. */
export function createMeaningReader({ embedders, local }: Models): ReadMeanings {
  const known = new LRUCache<string, Meaning>({ max: MOST_EMBEDDED * 10 });
  const keyOf = ({ language, question }: Worded) => `${language} ${question}`;

  async function embed(embedder: Embedder, questions: Worded[]): Promise<void> {
    const texts = questions.map(({ question }) => question);
    const vectors = await embedder.embed(texts, "indexing");
    questions.forEach((question, at) => {
      const vector = vectors[at];
      if (vector) known.set(keyOf(question), { model: embedder.name, vector });
    });
  }

  return async (questions) => {
    const missing = questions.filter((question) => !known.get(keyOf(question)));
    for (const [embedder, some] of Map.groupBy(missing, ({ language }) => embedders.forLanguage(language))) {
      if (!embedder?.localModel || !local.isCached(embedder.localModel)) continue;
      for (const batch of batchesOf(some, embedder.batchSize)) await embed(embedder, batch);
    }
    return (question) => known.get(keyOf(question));
  };
}

/** Joins each group to the topic whose groups are, on average, nearest in meaning. One with no meaning stays alone. */
export function joinByMeaning<Item>(groups: { items: Item[]; meaning: Meaning | undefined }[]): Item[][] {
  type Topic = { groups: Item[][]; meanings: Meaning[] };
  const [topics, embedded]: [Topic[], Topic[]] = [[], []];
  for (const { items, meaning } of groups) {
    const topic = (meaning && nearestOf(embedded, meaning)) ?? { groups: [], meanings: [] };
    if (topic.groups.length === 0) topics.push(topic);
    if (topic.groups.length === 0 && meaning) embedded.push(topic);
    topic.groups.push(items);
    if (meaning) topic.meanings.push(meaning);
  }
  return topics.map(({ groups }) => groups.flat());
}

function nearestOf<Topic extends { meanings: Meaning[] }>(topics: Topic[], { model, vector }: Meaning) {
  let [nearest, highest]: [Topic | undefined, number] = [undefined, LEAST_COSINE];
  for (const topic of topics) {
    const { meanings } = topic;
    if (meanings[0]?.model !== model) continue;
    const cosine = meanings.reduce((sum, other) => sum + dot(vector, other.vector), 0) / meanings.length;
    if (cosine > highest) [nearest, highest] = [topic, cosine];
  }
  return nearest;
}
