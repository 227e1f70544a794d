import type { Blueprint } from "./blueprint.ts";
import type { Checkpoint } from "./checkpoint.ts";

/** A channel counts as an outlier from this many times the median shift. */
const USUAL_SHIFTS = 3;

/**
 * A few hidden channels run ten times as large as the rest, and would set the int8 scale for all. They are the ones
 * that the layer norms shift most, so no sample text is needed to find them. Returns the factor, up to 1, by which to
 * shrink each channel.
 */
export function channelDamping(checkpoint: Checkpoint, { config }: Blueprint): Float32Array {
  const biases = Array.from({ length: config.num_hidden_layers }, (_, layer) =>
    ["attention.output", "output"].map((block) => checkpoint.tensor(`encoder.layer.${layer}.${block}.LayerNorm.bias`)),
  ).flat();
  const shifts = Float32Array.from({ length: config.hidden_size }, (_, channel) =>
    biases.reduce((sum, { values }) => sum + Math.abs(values[channel] ?? 0), 0),
  );
  const usual = USUAL_SHIFTS * (shifts.toSorted()[shifts.length >> 1] ?? 0);
  return shifts.map((shift) => (usual > 0 && shift > usual ? usual / shift : 1));
}
