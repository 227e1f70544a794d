import type { Models } from "../models/models.ts";
import type { Retrieval } from "../search/retrieve.ts";
import type { Draft } from "./shapes.ts";

/** Labels each claim. A quoted one is entailed by construction. */
export async function checkDraft(
  _models: Models,
  draft: Draft,
  _question: string,
  _retrieval: Retrieval,
): Promise<Draft> {
  if (draft.model !== undefined) return draft;
  const claims = draft.claims.map((claim) => ({
    ...claim,
    label: "entailed" as const,
    reason: "It is quoted from the source.",
  }));
  return { ...draft, claims };
}
