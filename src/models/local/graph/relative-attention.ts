import type { RelativePositions } from "./blueprint.ts";
import type { Layers } from "./layers.ts";
import type { Value } from "./onnx-graph.ts";

/**
 * DeBERTa's disentangled attention. Besides content against content, it scores each query against the relative
 * position of each key, and each key against that of each query. Those two terms enter as the attention bias.
 */
export class RelativeAttention {
  /** Each of the three terms is scaled by this. */
  readonly scale: number;
  readonly #layers: Layers;
  readonly #headShape: [heads: number, size: number];
  readonly #table: Value;
  /** The rows of the table that a text of this length can reach, as the bounds of a slice. */
  readonly #reach: [Value, Value];
  /** [1, heads, tokens, tokens]: the row within that reach for each pair of tokens, and its transpose. */
  readonly #rowsByQuery: Value;
  readonly #rowsByKey: Value;

  constructor(layers: Layers, positions: RelativePositions, tokenCount: Value) {
    const { graph, blueprint } = layers;
    const { num_attention_heads: heads, hidden_size: hidden } = blueprint.config;
    this.#layers = layers;
    this.#headShape = [heads, hidden / heads];
    this.scale = 1 / Math.sqrt((3 * hidden) / heads);
    this.#table = layers.normalize(layers.weights("encoder.rel_embeddings.weight"), "encoder.LayerNorm");

    const farthest = blueprint.window - 1;
    const rowAtDistance = graph.constant(
      BigInt64Array.from({ length: 2 * farthest + 1 }, (_, index) => BigInt(rowOf(index - farthest, positions))),
    );
    const allPlaces = graph.integers(...Array(blueprint.window).keys());
    const places = graph.apply("Slice", [allPlaces, graph.integers(0), tokenCount]);
    const distances = graph.apply("Sub", [graph.apply("Unsqueeze", [places, graph.integers(1)]), places]);
    const rows = graph.apply("Gather", [rowAtDistance, graph.apply("Add", [distances, graph.integers(farthest)])]);

    const bound = (operator: string): Value =>
      graph.apply("Reshape", [graph.apply(operator, [rows]), graph.integers(1)]);
    const first = bound("ReduceMin");
    this.#reach = [first, graph.apply("Add", [bound("ReduceMax"), graph.integers(1)])];
    const withinReach = graph.apply("Sub", [rows, first]);
    const forEveryHead = graph.integers(1, heads, 1, 1);
    this.#rowsByQuery = graph.apply("Expand", [withinReach, forEveryHead]);
    this.#rowsByKey = graph.apply("Expand", [graph.apply("Transpose", [withinReach]), forEveryHead]);
  }

  /** [1, heads, tokens, tokens] */
  bias(layer: string, query: Value, key: Value): Value {
    const { graph } = this.#layers;
    const byQuery = this.#againstPositions(query, `${layer}.attention.self.key_proj`, this.#rowsByQuery);
    const byKey = this.#againstPositions(key, `${layer}.attention.self.query_proj`, this.#rowsByKey);
    return graph.apply("Add", [byQuery, graph.apply("Transpose", [byKey], { perm: [0, 1, 3, 2] })]);
  }

  #againstPositions(content: Value, projection: string, rows: Value): Value {
    const { graph } = this.#layers;
    const byHead = (value: Value, perm: number[]): Value =>
      graph.apply("Transpose", [graph.apply("Reshape", [value, graph.integers(1, -1, ...this.#headShape)])], { perm });
    // This much depends on weights alone, so onnxruntime computes it once, on loading.
    const projected = this.#layers.floatLinear(this.#table, projection);
    const positions = byHead(
      graph.apply("Mul", [projected, graph.constant(Float32Array.of(this.scale))]),
      [0, 2, 3, 1],
    );

    const reachable = graph.apply("Slice", [positions, ...this.#reach, graph.integers(3)]);
    const scores = graph.apply("MatMul", [byHead(content, [0, 2, 1, 3]), reachable]);
    return graph.apply("GatherElements", [scores, rows], { axis: 3 });
  }
}

/** Near distances have a row each, and far ones share rows on a logarithmic scale. */
function rowOf(distance: number, { buckets, maxDistance }: RelativePositions): number {
  const half = Math.floor(buckets / 2);
  const size = Math.abs(distance);
  const bucket =
    size <= half ? size : half + Math.ceil((Math.log(size / half) / Math.log((maxDistance - 1) / half)) * (half - 1));
  return Math.min(Math.max(buckets + Math.sign(distance) * bucket, 0), 2 * buckets - 1);
}
