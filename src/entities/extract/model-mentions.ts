import type { TaggedSpan } from "../../models/local/types.ts";
import type { EntityType, Mention } from "../mention.ts";
import { nameAt } from "./found.ts";

const TYPES: Record<string, EntityType> = { PER: "Person", ORG: "Organization", LOC: "Place" };
const LEAST_PROBABILITY = 0.9;

/** The people, organisations and places that a model is sure of. */
export function modelMentions(text: string, spans: TaggedSpan[]): Mention[] {
  return spans.flatMap((span) => {
    const type = TYPES[span.tag];
    if (!type || span.probability < LEAST_PROBABILITY) return [];
    const mention = nameAt(text, span, type, Math.round(span.probability * 100) / 100);
    return mention.key.length > 1 ? mention : [];
  });
}

/** The model adds names where the rules found none, and types where they had none. It changes no key. */
export function withModelMentions(byRules: Mention[], byModel: Mention[]): Mention[] {
  const types = new Map(byModel.map(({ key, type }) => [key, type]));
  const typed = byRules.map((mention) =>
    mention.type === "Other" ? { ...mention, type: types.get(mention.key) ?? mention.type } : mention,
  );
  const isNew = ({ start, end }: Mention) =>
    !byRules.some((other) => other.role !== "link" && other.start < end && start < other.end);
  return [...typed, ...byModel.filter(isNew)];
}
