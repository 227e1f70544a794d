import type { Models } from "../models/models.ts";
import { attempt, type Retrieval } from "../search/retrieve.ts";
import { readableUnit } from "../sources/chunk.ts";
import { cite } from "./cite.ts";
import type { Draft } from "./shapes.ts";

/** The sentences of the best passages that the reranker finds closest to the question. */
export async function quoteAnswer(models: Models, question: string, { hits, degraded }: Retrieval): Promise<Draft> {
  const units = hits
    .slice(0, 3)
    .flatMap(({ chunk }) =>
      chunk.units
        .filter((unit) => unit.kind !== "heading")
        .map((unit) => ({ chunk, unit, text: readableUnit(chunk, unit) })),
    );
  const logits = await attempt("reranker", degraded, () =>
    models.rerank(
      question,
      units.map((unit) => unit.text),
    ),
  );
  const best = units
    .map((unit, at) => ({ ...unit, logit: logits?.[at] ?? 0 }))
    .sort((a, b) => b.logit - a.logit)
    .slice(0, 2)
    .filter(({ logit }) => logit > -3);
  return {
    claims: best.map(({ chunk, unit, text }) => ({ claim: text, citations: [cite(chunk, unit)], layout: "paragraph" })),
    trust: "review",
  };
}
