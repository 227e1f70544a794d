export type { Hop, PassageMetadata } from "./passages.ts";
export { TracePilotError, TracePilotRetriever, type TracePilotRetrieverInput } from "./retriever.ts";
