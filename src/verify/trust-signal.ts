import type { CheckName, ReplyChecks } from "./reply-checks-shapes.ts";
import { type TrustLevel, trustLevel } from "./shapes.ts";

/** Below these the evidence is too weak to rely on. */
export const WARNS_BELOW = { coverage: 0.3, integrity: 0.5, relevance: 0.35 };

const DOUBTS: Record<CheckName, string> = {
  format: "The reply is not well formed.",
  citationCoverage: "Much of the answer has no citation.",
  citationIntegrity: "Some citations do not match the stored text.",
  retrievalRelevance: "The cited passages have little in common with the question.",
  overCiting: "It cites many more passages than it has sentences.",
  piiLeak: "It gives an e-mail address, a phone number or a key that no cited source does.",
  mustCite: "It cites no source.",
  length: "The answer is unusually short or long.",
  abstention: "It names an owner or a date, though nothing was found.",
  ownerCitation: "It names an owner who is not in the cited passages.",
  deadlineCitation: "It gives a date that is not in the cited passages.",
  retrievalRecall: "None of the expected passages was found.",
};

export interface Trust {
  trust: TrustLevel;
  doubts: string[];
}

/** What the deterministic checks allow at best. */
export function trustSignal(checks: ReplyChecks): Trust {
  const warns =
    (checks.citationCoverageRate ?? 1) < WARNS_BELOW.coverage ||
    (checks.citationIntegrityRate ?? 1) < WARNS_BELOW.integrity ||
    (checks.retrievalRelevanceProxy ?? 1) < WARNS_BELOW.relevance ||
    checks.piiLeakDetected ||
    checks.mustCitePass === false;
  const doubts = checks.failedChecks.map((name) => DOUBTS[name]);
  return { trust: warns ? "warning" : doubts.length > 0 ? "review" : "grounded", doubts };
}

export function worseOf(a: Trust, b: Trust): Trust {
  const rank = ({ trust }: Trust) => trustLevel.options.indexOf(trust);
  return { trust: (rank(a) > rank(b) ? a : b).trust, doubts: [...a.doubts, ...b.doubts] };
}
