export { type Divergence, DivergenceError } from "./divergence.ts";
export { type Replay, type ReplayOptions, replay } from "./replay.ts";
