/** Raise this with any change to what the builder writes: cached graphs of another format are then built again. */
export const GRAPH_FORMAT = 1;

export const BUILT_FILES = {
  manifest: "manifest.json",
  graph: "model.onnx",
  weights: "weights.bin",
  tokenizer: "tokenizer.json",
};

export type Head = "embedding" | "classification" | "question-answering" | "token-classification";

/** The special tokens that a model expects around one text or a pair. */
export interface Template {
  opening: number[];
  separator: number[];
  closing: number[];
  /** The token type of the second text of a pair. */
  secondType: number;
}

/** What the runtime needs to know of a built graph. */
export interface Manifest {
  /** SHA-256 of the publisher's `model.safetensors`. */
  weightsHash: string;
  head: Head;
  /** How many logits a classification head gives. */
  labels: number;
  /** What each of a classifier's logits stands for. */
  tags?: string[];
  /** The most tokens to run at once, special ones included. */
  window: number;
  template: Template;
}

export interface BuiltModel extends Manifest {
  folder: string;
}
