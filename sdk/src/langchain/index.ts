export { type TracingCallbacks, type TracingOptions, tracingCallbacks } from "./callbacks.ts";
export { type ReplayableOptions, replayable } from "./replayable.ts";
