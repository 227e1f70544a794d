/** Where a passage stands in its file. */
interface Location {
  /** All of it in words, such as "pages 3–4" or "sheet Q1, row 12". */
  label: string;
  attachment?: string;
  page?: number;
  slide?: number;
  sheet?: string;
  row?: number;
  line?: number;
  /** The last page, row or line, where there are several. */
  through?: number;
  heading?: string;
}

interface Place {
  externalId: string;
  sourceId: string;
  sourceVersionId: string;
  chunkId: string;
  charStart: number;
  charEnd: number;
  title: string;
  headingPath: string[];
  location?: Location;
  url: string | null;
  date: string;
}

interface Entity {
  id: string;
  label: string;
  type: string;
}

/** How the graph reached a passage. */
export interface Hop {
  /** The earlier passage's `chunkId`; null when the question alone led here. */
  fromId: string | null;
  /** What joins the two passages; null within one source, or from the question. */
  entity: Entity | null;
  confidence: number;
  /** The sentences that name the entity. */
  evidence: (Place & { quote: string })[];
}

interface Scores {
  keywords: number;
  vector: number | null;
  reranker: number | null;
  text: number;
  graph: number;
}

export interface PassageMetadata extends Place {
  score: number;
  scores: Scores | null;
  hop: Hop | null;
  /** The search's trace on the server. */
  traceId: string;
  /** The stages of the search that should have run and did not. */
  degraded: { stage: string; reason: string }[];
}

/** What is read of the response of `POST /api/trace`. */
export interface SearchResponse extends Pick<PassageMetadata, "traceId" | "degraded"> {
  results: (Place & { text: string; score: number; snippet: unknown })[];
  nodes: Entity[];
  traceLog: {
    scores: (Scores & { chunkId: string })[];
    executionPath: { graphHops: (Omit<Hop, "entity"> & { toId: string; entityId: string | null })[] };
  };
}

export function passagesOf({ results, nodes, traceLog, traceId, degraded }: SearchResponse) {
  const scores = new Map(traceLog.scores.map(({ chunkId, ...byArm }) => [chunkId, byArm]));
  const entities = new Map<string | null, Entity>(nodes.map(({ id, label, type }) => [id, { id, label, type }]));

  function hopTo(chunkId: string): Hop | null {
    const hop = traceLog.executionPath.graphHops.find(({ toId }) => toId === chunkId);
    if (!hop) return null;
    const { fromId, entityId, confidence, evidence } = hop;
    return { fromId, entity: entities.get(entityId) ?? null, confidence, evidence };
  }

  return results.map(({ text, snippet: _, ...result }) => {
    const { chunkId } = result;
    const found = { scores: scores.get(chunkId) ?? null, hop: hopTo(chunkId) };
    const metadata: PassageMetadata = { ...result, ...found, traceId, degraded };
    return { id: chunkId, pageContent: text, metadata };
  });
}
