import type { Family } from "./blueprint.ts";
import { addEncoder } from "./encoder.ts";
import type { Layers } from "./layers.ts";
import type { Value } from "./onnx-graph.ts";

const CLASSIFIERS: Record<Family, { dense: string; activation: string; output: string }> = {
  bert: { dense: "pooler.dense", activation: "Tanh", output: "classifier" },
  roberta: { dense: "classifier.dense", activation: "Tanh", output: "classifier.out_proj" },
  deberta: { dense: "pooler.dense", activation: "Gelu", output: "classifier" },
};

/**
 * The encoder under its head, which stays in float. The result is a pooled vector (not yet of unit length), a logit
 * for each label, or for each token a start and an end logit, or a logit for each tag.
 */
export function addEncoderWithHead(layers: Layers): Value {
  const { graph } = layers;
  const { head, pooling, family } = layers.blueprint;
  const firstTokenOnly = (head === "embedding" || head === "classification") && pooling === "cls";
  const states = graph.apply("Squeeze", [addEncoder(layers, firstTokenOnly), graph.integers(0)]);
  switch (head) {
    case "embedding":
      return graph.apply(pooling === "max" ? "ReduceMax" : "ReduceMean", [states], { axes: [0] });
    case "classification": {
      const { dense, activation, output } = CLASSIFIERS[family];
      return layers.floatLinear(graph.apply(activation, [layers.floatLinear(states, dense)]), output);
    }
    case "question-answering":
      return layers.floatLinear(states, "qa_outputs");
    case "token-classification":
      return layers.floatLinear(states, "classifier");
  }
}
