import { sql } from "kysely";
import type { z } from "zod";
import { measureName, measureOf, recordOf, worstFirst } from "./measures.ts";
import { type Replies, toFigure } from "./scope.ts";

export const regression = measureName.extract([
  "successRate",
  "citationIntegrityRate",
  "avgUnsupportedClaimRate",
  "latencyMs",
  "costUsd",
]);
export type Regression = z.infer<typeof regression>;

/** The gate's margins, where it has one. Its 10% on cost would flag every other chat: questions differ by more. */
const LIMITS: Record<Regression, (usual: number) => number> = {
  successRate: (usual) => usual - 0.03,
  citationIntegrityRate: (usual) => usual - 0.02,
  avgUnsupportedClaimRate: (usual) => usual + 0.1,
  latencyMs: (usual) => usual * 2,
  costUsd: (usual) => usual * 2,
};

export const meanOf = (name: Regression) => sql<number | null>`cast(avg(${measureOf(name)}) as double precision)`;

/** For a query grouped by chat: whether its mean is clearly worse than that of all these replies. */
export async function regressionsAgainst(replies: Replies) {
  const means = await replies.select(regression.options.map((name) => meanOf(name).as(name))).executeTakeFirstOrThrow();
  return recordOf(regression.options, (name) => {
    const beyond = sql.raw(worstFirst(name) === "asc" ? "<" : ">");
    return sql<boolean>`${meanOf(name)} ${beyond} ${LIMITS[name](toFigure(means[name]) ?? 0)}`;
  });
}
