import type { Json, SpanRecord } from "#sdk";
import { isJsonObject } from "#sdk/toolkit";
import type { Sight, Visibility } from "../access/masking.ts";

export interface MaskedSpan extends SpanRecord {
  hidden: Record<string, Visibility>;
}

/** Text that is no one's words. Anything else that is not a number is masked, so a new attribute is safe by default. */
const LABELS = new Set([
  ...["provider", "model", "responseModel", "operation", "finishReasons", "toolName", "sessionId", "userId"],
  ...[
    "route",
    "method",
    "graph",
    "language",
    "similarityMetric",
    "trust",
    "connectors",
    "degradedStages",
    "job",
    "channel",
  ],
]);
/** What was asked, with no source's text. */
const QUESTIONS = new Set(["query", "question"]);
/** Bookkeeping that would say which hidden sources exist. */
const INTERNAL = new Set(["sourceIds", "chunkIds", "readers"]);
const SCORES = ["score", "rerankScore", "keywords", "fused"];

/** `isOwn` is for TracePilot's own traces, whose documents each name their source. */
export function maskSpan(span: SpanRecord, sight: Sight, isOwn: boolean): MaskedSpan {
  const hidden: MaskedSpan["hidden"] = {};
  const attributes = Object.entries(span.attributes).flatMap(([key, value]): [string, Json][] => {
    if (isOwn && INTERNAL.has(key)) return [];
    if (isOwn && key === "documents" && Array.isArray(value))
      return [[key, value.map((one) => maskDocument(one, sight))]];
    const isContent = key === "input" || key === "output" || key.startsWith("replay.");
    const isFigure = LABELS.has(key) || (!isContent && (typeof value === "number" || typeof value === "boolean"));
    const visibility = isFigure ? "shown" : QUESTIONS.has(key) ? sight.question : sight.derived;
    if (visibility === "shown") return [[key, value]];
    hidden[key] = visibility;
    return [];
  });
  const hidesError = span.error && sight.derived !== "shown";
  if (hidesError) hidden.error = sight.derived;
  const error = span.error && hidesError && { error: { name: span.error.name, message: "" } };
  return { ...span, ...error, attributes: Object.fromEntries(attributes), hidden };
}

/** Which documents someone's question found says much about the question, so they are hidden with it. */
function maskDocument(document: Json, sight: Sight): Json {
  if (!isJsonObject(document)) return null;
  const ofSource = sight.source(String(document.sourceId));
  const visibility = ofSource === "shown" ? sight.question : ofSource;
  if (visibility === "shown") return document;
  return {
    ...Object.fromEntries(Object.entries(document).filter(([key]) => SCORES.includes(key))),
    hidden: visibility,
  };
}
