import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../../errors.ts";
import { UnusableModelError } from "../errors.ts";
import type { Head } from "./manifest.ts";

/** Some embedders declare 128 tokens, which would cut an ordinary chunk in two. */
const MIN_EMBEDDING_WINDOW = 256;
/** The length that SQuAD readers are trained on. */
const READING_WINDOW = 384;
const MAX_WINDOW = 512;

export type Family = "bert" | "roberta" | "deberta";
export type Pooling = "mean" | "cls" | "max";

const FAMILIES = new Map<string, Family>([
  ["bert", "bert"],
  ["roberta", "roberta"],
  ["xlm-roberta", "roberta"],
  ["deberta-v2", "deberta"],
]);

const POOLINGS = new Map<string, Pooling>([
  ["pooling_mode_mean_tokens", "mean"],
  ["pooling_mode_cls_token", "cls"],
  ["pooling_mode_max_tokens", "max"],
]);

const size = z.int().positive();

const configSchema = z.object({
  architectures: z.array(z.string()).default([]),
  hidden_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  max_position_embeddings: size,
  hidden_act: z.literal("gelu").default("gelu"),
  position_embedding_type: z.literal("absolute").default("absolute"),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().nullish(),
  id2label: z.record(z.string(), z.string()).optional(),
});

/** The settings of every DeBERTa-v3 model, and of those v2 models that have no convolution. */
const debertaSchema = z.object({
  relative_attention: z.literal(true),
  position_biased_input: z.literal(false),
  share_att_key: z.literal(true),
  norm_rel_ebd: z.literal("layer_norm"),
  pos_att_type: z.union([z.enum(["p2c|c2p", "c2p|p2c"]), z.array(z.enum(["p2c", "c2p"])).length(2)]),
  pooler_hidden_act: z.literal("gelu").optional(),
  conv_kernel_size: z.literal(0).optional(),
  position_buckets: size,
  max_relative_positions: z.int().default(-1),
});

export interface RelativePositions {
  buckets: number;
  maxDistance: number;
}

export type Config = z.infer<typeof configSchema>;

/** Everything that shapes the graph, apart from the weights. */
export interface Blueprint {
  family: Family;
  config: Config;
  head: Head;
  pooling: Pooling;
  labels: number;
  /** The row of the position table that the first token uses. */
  firstPosition: number;
  /** DeBERTa has these in place of a position table. */
  relativePositions: RelativePositions | undefined;
  window: number;
}

/** Needs only the small files, so an unsupported model is refused before its weights are fetched. */
export function readBlueprint(folder: string): Blueprint {
  const family = readFamily(folder);
  const config = readSettings(folder, "config.json", configSchema);
  const head = headOf(config, existsSync(join(folder, "modules.json")));
  const firstPosition = family === "roberta" ? (config.pad_token_id ?? 1) + 1 : 0;
  return {
    family,
    config,
    head,
    pooling: head === "embedding" ? readPooling(folder) : "cls",
    labels: config.id2label ? Object.keys(config.id2label).length : 2,
    firstPosition,
    relativePositions: family === "deberta" ? readRelativePositions(folder, config) : undefined,
    window: Math.min(preferredWindow(folder, head), config.max_position_embeddings - firstPosition),
  };
}

function readFamily(folder: string): Family {
  const type = readSettings(folder, "config.json", z.object({ model_type: z.string() })).model_type;
  const family = FAMILIES.get(type);
  if (family) return family;
  const supported = [...FAMILIES.keys()].join(", ");
  throw new UnusableModelError(`its architecture "${type}" is not supported. Choose a model of type ${supported}.`);
}

function readRelativePositions(folder: string, config: Config): RelativePositions {
  const { position_buckets: buckets, max_relative_positions: limit } = readSettings(
    folder,
    "config.json",
    debertaSchema,
  );
  return { buckets, maxDistance: limit > 0 ? limit : config.max_position_embeddings };
}

function headOf(config: Config, isSentenceTransformer: boolean): Head {
  const [architecture = "Model"] = config.architectures;
  if (architecture.endsWith("ForSequenceClassification")) return "classification";
  if (architecture.endsWith("ForQuestionAnswering")) return "question-answering";
  if (architecture.endsWith("ForTokenClassification")) return "token-classification";
  if (architecture.endsWith("Model") || isSentenceTransformer) return "embedding";
  throw new UnusableModelError(
    `its head (${architecture}) is not supported. Choose a sentence embedder, a cross-encoder, a question-answering model or a token classifier.`,
  );
}

function readPooling(folder: string): Pooling {
  if (existsSync(join(folder, "modules.json"))) {
    const modules = readSettings(folder, "modules.json", z.array(z.object({ type: z.string() })));
    const extra = modules.find(({ type }) => !/\.(Transformer|Pooling|Normalize)$/.test(type));
    if (extra) throw new UnusableModelError(`its module ${extra.type} is not supported.`);
  }
  if (!existsSync(join(folder, "1_Pooling/config.json"))) return "mean";
  const settings = readSettings(folder, "1_Pooling/config.json", z.record(z.string(), z.unknown()));
  const modes =
    typeof settings.pooling_mode === "string"
      ? [settings.pooling_mode]
      : Object.keys(settings).filter((key) => key.startsWith("pooling_mode_") && settings[key] === true);
  const mode = modes.join(" + ");
  const pooling = POOLINGS.get(mode) ?? POOLINGS.values().find((name) => name === mode);
  if (!pooling) throw new UnusableModelError(`its pooling (${mode}) is not supported: only mean, CLS and max are.`);
  return pooling;
}

function preferredWindow(folder: string, head: Head): number {
  if (head === "question-answering") return READING_WINDOW;
  if (head !== "embedding" || !existsSync(join(folder, "sentence_bert_config.json"))) return MAX_WINDOW;
  const settings = readSettings(folder, "sentence_bert_config.json", z.object({ max_seq_length: size.nullish() }));
  return Math.max(settings.max_seq_length ?? MAX_WINDOW, MIN_EMBEDDING_WINDOW);
}

export function readSettings<Settings>(folder: string, file: string, schema: z.ZodType<Settings>): Settings {
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(join(folder, file), "utf8"));
  } catch (error) {
    throw new UnusableModelError(`its ${file} cannot be read (${messageOf(error)}).`);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
  throw new UnusableModelError(`its ${file} is not supported (${problems.join("; ")}).`);
}
