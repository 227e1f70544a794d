import type { Blueprint } from "./blueprint.ts";
import type { Checkpoint, FloatTensor } from "./checkpoint.ts";
import { FLOAT, type OnnxGraph, type Value } from "./onnx-graph.ts";
import { quantizeRows, transposedValues } from "./quantize.ts";

/** About as accurate as ±127, which can saturate the 16-bit sums of processors without VNNI. */
const WEIGHT_LIMIT = 63;
const TABLE_LIMIT = 127;

/** Adds a checkpoint's layers to a graph, by name. */
export class Layers {
  readonly graph: OnnxGraph;
  readonly checkpoint: Checkpoint;
  readonly blueprint: Blueprint;

  constructor(graph: OnnxGraph, checkpoint: Checkpoint, blueprint: Blueprint) {
    this.graph = graph;
    this.checkpoint = checkpoint;
    this.blueprint = blueprint;
  }

  weights(name: string): Value {
    const { values, shape } = this.checkpoint.tensor(name);
    return this.graph.constant(values, shape);
  }

  /**
   * Several names make one product with their outputs side by side, so the input is quantised once. `damping` shrinks
   * the input's channels first, and the weights make up for it.
   */
  int8Linear(input: Value, names: string[], damping?: Float32Array): Value {
    const { graph } = this;
    const damped = damping ? graph.apply("Mul", [input, graph.constant(damping)]) : input;
    const bias = graph.constant(this.#stacked(names.map((name) => `${name}.bias`)).values);
    return graph.apply("DynamicQuantizeMatMul", [damped, ...this.#int8Weights(names, damping), "", bias]);
  }

  /** For the output of a GELU, where one token's spike would otherwise set the scale for all the others. */
  int8LinearByToken(input: Value, name: string): Value {
    const { graph } = this;
    const largest = graph.apply("ReduceMax", [input], { axes: [-1] });
    const scale = graph.apply("Max", [largest, graph.constant(Float32Array.of(1))]);
    const product = graph.apply("DynamicQuantizeMatMul", [
      graph.apply("Div", [input, scale]),
      ...this.#int8Weights([name]),
    ]);
    return graph.apply("Add", [graph.apply("Mul", [product, scale]), this.weights(`${name}.bias`)]);
  }

  /** Takes and gives a matrix: [rows, features]. */
  floatLinear(input: Value, name: string): Value {
    const inputs = [input, this.weights(`${name}.weight`), this.weights(`${name}.bias`)];
    return this.graph.apply("Gemm", inputs, { transB: 1 });
  }

  int8Lookup(ids: Value, name: string): Value {
    const { graph } = this;
    const { rows, columns, values, scales } = quantizeRows(this.checkpoint.tensor(name), TABLE_LIMIT);
    const found = graph.apply("Gather", [graph.constant(values, [rows, columns]), ids]);
    const foundScales = graph.apply("Gather", [graph.constant(scales, [rows, 1]), ids]);
    return graph.apply("Mul", [graph.apply("Cast", [found], { to: FLOAT }), foundScales]);
  }

  normalize(input: Value, name: string): Value {
    const inputs = [input, this.weights(`${name}.weight`), this.weights(`${name}.bias`)];
    return this.graph.apply("LayerNormalization", inputs, { epsilon: { float: this.blueprint.config.layer_norm_eps } });
  }

  #int8Weights(names: string[], damping?: Float32Array): Value[] {
    const { shape, values } = this.#stacked(names.map((name) => `${name}.weight`));
    const raised = damping ? values.map((value, at) => value / (damping[at % damping.length] ?? 1)) : values;
    const weights = quantizeRows({ shape, values: raised }, WEIGHT_LIMIT);
    return [
      this.graph.constant(transposedValues(weights), [weights.columns, weights.rows]),
      this.graph.constant(weights.scales),
    ];
  }

  #stacked(names: string[]): FloatTensor {
    const parts = names.map((name) => this.checkpoint.tensor(name));
    const values = new Float32Array(parts.reduce((length, part) => length + part.values.length, 0));
    let filled = 0;
    for (const part of parts) {
      values.set(part.values, filled);
      filled += part.values.length;
    }
    const columns = parts[0]?.shape[1] ?? 1;
    return { values, shape: [values.length / columns, columns] };
  }
}
