import { keysIn, MASKED, maskKeys } from "#sdk/toolkit";
import type { StoredChunk } from "../sources/read-sources.ts";
import { trimRange } from "../text/sentences.ts";
import type { Citation, CitedClaim, Draft } from "./shapes.ts";

/** Shorter ones, such as the "password" of an example's URL, are ordinary words elsewhere. */
const SHORTEST_SECRET = 12;

/**
 * Keeps credentials out of a reply. They are looked for in the whole passages, because a sentence may hold one line of
 * a private key, or a token without its "Bearer".
 */
export function credentialMask(chunks: StoredChunk[]) {
  const keys = new Map(chunks.map((chunk) => [String(chunk.id), { chunk, ranges: keysIn(chunk.text) }]));
  const secrets = [...keys.values()]
    .flatMap(({ chunk, ranges }) => ranges.flatMap(({ start, end }) => chunk.text.slice(start, end).split(/\s+/)))
    .filter((secret) => secret.length >= SHORTEST_SECRET);
  const maskText = (text: string) =>
    secrets.reduce((masked, secret) => masked.replaceAll(secret, MASKED), maskKeys(text));

  /** A quote must stay the stored text, so it is narrowed to its longest stretch without a credential. */
  function maskCitation(citation: Citation): Citation {
    const { quote, charStart } = citation;
    const found = keys.get(citation.chunkId);
    const offset = charStart - (found?.chunk.charStart ?? 0);
    const cuts = (found?.ranges ?? [])
      .map(({ start, end }) => ({ start: Math.max(0, start - offset), end: Math.min(quote.length, end - offset) }))
      .filter(({ start, end }) => start < end);
    if (cuts.length === 0) return citation;
    const { start, end } = [0, ...cuts.map((cut) => cut.end)]
      .map((from, at) => trimRange(quote, from, cuts[at]?.start ?? quote.length))
      .reduce((longest, one) => (one.end - one.start > longest.end - longest.start ? one : longest));
    return { ...citation, charStart: charStart + start, charEnd: charStart + end, quote: quote.slice(start, end) };
  }

  const maskClaim = (claim: CitedClaim): CitedClaim => ({
    ...claim,
    claim: maskText(claim.claim),
    citations: claim.citations.map(maskCitation),
    ...(claim.lead && { lead: maskText(claim.lead) }),
    ...(claim.reason && { reason: maskText(claim.reason) }),
  });

  const maskDraft = (draft: Draft): Draft => ({
    ...draft,
    claims: draft.claims.map(maskClaim),
    doubts: draft.doubts?.map(maskText),
    disagreements: draft.disagreements?.map(({ about, sides }) => ({
      about,
      sides: sides.map((side) => ({ ...side, says: maskText(side.says), citation: maskCitation(side.citation) })),
    })),
  });

  return { maskClaim, maskDraft };
}
