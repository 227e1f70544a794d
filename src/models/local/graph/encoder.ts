import type { Layers } from "./layers.ts";
import type { Value } from "./onnx-graph.ts";
import { channelDamping } from "./outliers.ts";
import { RelativeAttention } from "./relative-attention.ts";

const POSITIONS = "embeddings.position_embeddings.weight";
const TOKEN_TYPES = "embeddings.token_type_embeddings.weight";

/**
 * Token ids to hidden states, [1, tokens, hidden]. There is no attention mask because texts run alone and unpadded:
 * in an int8 batch, a text's result would depend on its neighbours.
 *
 * With `firstTokenOnly` the result is [1, 1, hidden], which saves most of the last layer.
 */
export function addEncoder(layers: Layers, firstTokenOnly: boolean): Value {
  const { graph, blueprint } = layers;
  const { num_hidden_layers: depth, num_attention_heads: heads } = blueprint.config;
  const ids = graph.tokenInput("ids");
  const tokenCount = graph.apply("Shape", [ids], { start: 1 });
  let hidden = addEmbeddings(layers, ids, tokenCount);
  const relative =
    blueprint.relativePositions && new RelativeAttention(layers, blueprint.relativePositions, tokenCount);
  const suffix = blueprint.family === "deberta" ? "_proj" : "";
  // A reader's logits are compared token by token. Guarding it against outliers costs 4%, and nearly halves its error.
  const isReader = blueprint.head === "question-answering";
  const damping = isReader ? channelDamping(layers.checkpoint, blueprint) : undefined;

  for (let index = 0; index < depth; index++) {
    const layer = `encoder.layer.${index}`;
    const wanted = (value: Value, axis: number): Value =>
      firstTokenOnly && index === depth - 1
        ? graph.apply("Slice", [value, graph.integers(0), graph.integers(1), graph.integers(axis)])
        : value;

    const projections = ["query", "key", "value"].map((part) => `${layer}.attention.self.${part}${suffix}`);
    const [query, key, value] = graph.splitInThree(layers.int8Linear(hidden, projections, damping));
    const inputs = [wanted(query, 1), key, value];
    if (relative) inputs.push("", "", wanted(relative.bias(layer, query, key), 2));
    const context = graph.apply("MultiHeadAttention", inputs, {
      num_heads: heads,
      ...(relative && { scale: { float: relative.scale } }),
    });
    const mixed = layers.int8Linear(context, [`${layer}.attention.output.dense`]);
    const attended = addResidual(layers, mixed, wanted(hidden, 1), `${layer}.attention.output`);
    const expanded = graph.apply("Gelu", [layers.int8Linear(attended, [`${layer}.intermediate.dense`], damping)]);
    const narrowed = isReader
      ? layers.int8LinearByToken(expanded, `${layer}.output.dense`)
      : layers.int8Linear(expanded, [`${layer}.output.dense`]);
    hidden = addResidual(layers, narrowed, attended, `${layer}.output`);
  }
  return hidden;
}

function addEmbeddings(layers: Layers, ids: Value, tokenCount: Value): Value {
  const { graph, checkpoint, blueprint } = layers;
  const types = graph.tokenInput("types");
  let sum = layers.int8Lookup(ids, "embeddings.word_embeddings.weight");
  if (!blueprint.relativePositions) {
    const first = graph.integers(blueprint.firstPosition);
    const positions = graph.apply("Slice", [layers.weights(POSITIONS), first, graph.apply("Add", [first, tokenCount])]);
    sum = graph.apply("Add", [sum, positions]);
  }
  if (checkpoint.has(TOKEN_TYPES)) {
    const table = layers.weights(TOKEN_TYPES);
    const hasOneType = checkpoint.tensor(TOKEN_TYPES).shape[0] === 1;
    sum = graph.apply("Add", [sum, hasOneType ? table : graph.apply("Gather", [table, types])]);
  }
  return layers.normalize(sum, "embeddings.LayerNorm");
}

function addResidual(layers: Layers, input: Value, residual: Value, block: string): Value {
  return layers.normalize(layers.graph.apply("Add", [input, residual]), `${block}.LayerNorm`);
}
