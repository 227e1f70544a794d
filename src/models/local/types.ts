/** Questions are served ahead of indexing. */
export type Priority = "question" | "indexing";

export interface ModelStatus {
  /** The model's name on the hub, such as `sentence-transformers/all-MiniLM-L6-v2`. */
  model: string;
  state: "downloading" | "building" | "ready" | "failed";
  receivedBytes?: number;
  totalBytes?: number;
  /** When failed: the cause, and how to mend it. */
  error?: string;
}

/** What a question-answering model makes of one passage. Offsets are UTF-16 units of that passage. */
export interface Reading {
  /** Start plus end logit of "no answer". */
  noAnswer: number;
  /** For each token, the best span that starts at it; `score` is its start plus end logit. */
  spans: { start: number; end: number; score: number }[];
}

export interface Inference {
  premise: string;
  hypothesis: string;
}

/** An entailment model's logits for one inference. */
export interface Entailment {
  entailment: number;
  neutral: number;
  contradiction: number;
}

/** A name that a token classifier found. Offsets are UTF-16 units of its text. */
export interface TaggedSpan {
  start: number;
  end: number;
  /** Such as `PER` or `ORG`. */
  tag: string;
  /** That of its least certain word. */
  probability: number;
}

export interface LocalModelsOptions {
  /** The per-user cache of downloads and built graphs. */
  directory: string;
  /** Base URL of the model hub. */
  hubUrl: string;
}

export interface LocalModels {
  /**
   * Downloads and builds the model unless it is cached, and resolves to the hash of its weights. Concurrent calls
   * share the work. After a failure, calls reject at once for a short while and then try again.
   */
  prepare(model: string): Promise<string>;
  /** Whether the model can be used without a download or a build. */
  isCached(model: string): boolean;
  /** Unit vectors. A text longer than the model's window is the mean of its windows. */
  embed(model: string, texts: string[], priority: Priority): Promise<Float32Array[]>;
  /** One relevance logit a passage. */
  rerank(model: string, question: string, passages: string[]): Promise<number[]>;
  read(model: string, question: string, passages: string[]): Promise<Reading[]>;
  entail(model: string, inferences: Inference[]): Promise<Entailment[]>;
  tag(model: string, texts: string[], priority: Priority): Promise<TaggedSpan[][]>;
  /** Every model that this process has asked for. */
  status(): ModelStatus[];
  close(): Promise<void>;
}
