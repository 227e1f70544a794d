import type { HostedModel, Settings } from "../config/settings.ts";
import { ENGLISH } from "../text/languages.ts";
import { DEFAULT_MODELS } from "./local/defaults.ts";
import type { LocalModels, Priority } from "./local/types.ts";

export interface Embedder {
  /** Stored with every vector. */
  name: string;
  /** Set for a model that runs in this process. */
  localModel?: string;
  batchSize: number;
  /** Its share of the fused score, against keywords. */
  weight: number;
  /** Readies the model, and resolves to what identifies its weights. */
  prepare(): Promise<string>;
  /** Unit vectors. */
  embed(texts: string[], priority: Priority, signal?: AbortSignal): Promise<Float32Array[]>;
}

export interface Embedders {
  /** Identifies this choice of models. */
  name: string;
  /** Thresholds on cosines hold only for the default models. */
  isDefault: boolean;
  /** Undefined where no model can read the language: such text is found by keywords alone. */
  forLanguage(language: string): Embedder | undefined;
  /** Whether the embedder can read a question in this language. */
  reads(embedder: Embedder, language: string): boolean;
}

/** The languages that the multilingual model was trained on, of those that are detected. */
const MULTILINGUAL = new Set(
  `ar bg ca cs da de el en es et fa fi fr gu he hi hr hu hy it ja ka ko ku lt lv mr ms nl no pl pt ro ru sk sl sq sr sv
  th tr uk ur vi zh`.split(/\s+/),
);

export function createEmbedders(settings: Settings, local: LocalModels): Embedders {
  const chosen = settings.embeddingModel;
  if (chosen) {
    const embedder =
      typeof chosen === "string" ? localEmbedder(local, chosen, 0.5) : hostedEmbedder(chosen, settings.modelTimeoutMs);
    return { name: embedder.name, isDefault: false, forLanguage: () => embedder, reads: () => true };
  }
  const english = localEmbedder(local, DEFAULT_MODELS.embedder, 0.6);
  // Trained on paraphrases, not on questions, so it is the weaker guide.
  const multilingual = localEmbedder(local, DEFAULT_MODELS.multilingualEmbedder, 0.4);
  const reads = (embedder: Embedder, language: string) =>
    embedder === english ? language === ENGLISH : MULTILINGUAL.has(language);
  return {
    name: "default",
    isDefault: true,
    forLanguage: (language) => [english, multilingual].find((embedder) => reads(embedder, language)),
    reads,
  };
}

function localEmbedder(local: LocalModels, model: string, weight: number): Embedder {
  return {
    name: `local:${model}`,
    localModel: model,
    batchSize: 32,
    weight,
    prepare: () => local.prepare(model),
    embed: (texts, priority) => local.embed(model, texts, priority),
  };
}

function hostedEmbedder(hosted: HostedModel, timeoutMs: number): Embedder {
  const name = `${hosted.provider}:${hosted.model}`;
  return {
    name,
    batchSize: 64,
    weight: 0.6,
    prepare: async () => name,
    async embed(texts, priority, signal) {
      const { embedHosted } = await import("./hosted.ts");
      // A person is waiting for a question's vector, and keywords can stand in for it.
      const limits = priority === "question" ? { maxRetries: 0, timeoutMs: 10_000 } : { maxRetries: 2, timeoutMs };
      return embedHosted(hosted, texts, { ...limits, signal });
    },
  };
}
