import type { Generated } from "kysely";

export interface ResolutionSchema {
  /** What models made of two spellings. An open pair awaits a language model or an admin. */
  nameVerdicts: {
    graph: string;
    /** JSON: the key, label and type of each, the shorter first. */
    pair: string;
    embedder: string;
    similarity: number;
    outcome: "embedding" | "model" | "open" | "different";
    /** How often a language model was asked and failed. */
    failures: number;
  };
  nameDecisions: {
    id: Generated<number>;
    graph: string;
    kind: "merge" | "split" | "apart";
    firstKey: string;
    secondKey: string;
    email: string;
    at: string;
  };
  /** The last change of a graph's sources that its verdicts take in, and the models that gave them. */
  resolvedGraphs: { graph: string; models: string; revision: number };
}
