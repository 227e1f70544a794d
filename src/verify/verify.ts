import type { Models } from "../models/models.ts";
import { detectLanguage } from "../text/detect-language.ts";
import { ENGLISH } from "../text/languages.ts";
import { inSpan } from "../traces/in-span.ts";
import { checkClaims } from "./check-claims.ts";
import { Evidence } from "./evidence.ts";
import type { Verification, VerifyRequest } from "./shapes.ts";
import { sentencesOfSource } from "./source-sentences.ts";
import { splitClaims } from "./split-claims.ts";
import { lengthOf, trustOfClaims } from "./verdict.ts";

/** Labels each claim of any system's answer against the texts that it should rest on. */
export function verify(models: Models, request: VerifyRequest): Promise<Verification> {
  return inSpan("check claims", {}, async (span) => {
    const stated = splitClaims(request.answer);
    const sentences = await evidenceFor(request);
    const verdicts = await checkClaims(
      models,
      stated.map(({ assertion }) => assertion),
      sentences,
      lengthOf(sentences, stated.length),
    );
    const claims = verdicts.map(({ label, reason, evidence }, at) => {
      const { start = 0, end = 0 } = stated[at] ?? {};
      return {
        claim: request.answer.slice(start, end),
        charStart: start,
        charEnd: end,
        label,
        reason,
        evidence: evidence.map(({ sentence: { source, start, end } }) => ({
          source,
          charStart: start,
          charEnd: end,
          quote: request.sources[source]?.slice(start, end) ?? "",
        })),
      };
    });
    const trust = trustOfClaims(claims);
    span.setAttributes({ trust: trust ?? undefined, claims: claims.length });
    return { claims, trust };
  });
}

export async function evidenceFor({ answer, sources }: VerifyRequest): Promise<Evidence> {
  const language = (await detectLanguage(answer)) ?? (await detectLanguage(sources[0] ?? "")) ?? ENGLISH;
  return new Evidence(sources.flatMap(sentencesOfSource), language);
}
