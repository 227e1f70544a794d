// For those who write an exporter or a backend: the pieces that the built-in ones are made of.
export { isJsonObject, REPLAY } from "../core/attributes.ts";
export { inTreeOrder } from "../core/tree.ts";
export { BatchQueue, TransientError } from "../exporters/batch-queue.ts";
export { CONTENT_NAMES, OTLP_NAMES, OTLP_PROVIDERS, OWN_NAMES } from "../otlp/attribute-names.ts";
export { firstDifference } from "../replay/difference.ts";
export { priceSpan } from "../usage/cost.ts";
export { amountOf, TOKEN_KINDS, totalsOf, usageOf } from "../usage/totals.ts";
export { keysIn, MASKED, maskCredentials, maskKeys } from "../values/credentials.ts";
export { snapshot } from "../values/snapshot.ts";
