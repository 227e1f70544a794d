import type { Degradation } from "../backend/shapes.ts";
import { Notice } from "../ui/notice.tsx";

const EFFECTS: Record<Degradation["stage"], string> = {
  embeddings: "Search by meaning was not fully available.",
  reranker: "The results could not be ranked as carefully as usual.",
  reader: "The answer could not be picked out as precisely as usual.",
  router: "The question was interpreted without the language model.",
  entities: "Some names may not have been found or joined.",
  generation: "No written answer was available, so the sources are quoted.",
  verifier: "The claims could not be checked as closely as usual.",
};

export function DegradedNotice({ degraded }: { degraded: Degradation[] }) {
  if (degraded.length === 0) return null;
  const distinct = new Map(degraded.map((one) => [one.stage + one.reason, one]));
  return (
    <Notice tone="caution">
      {[...distinct].map(([key, { stage, reason }]) => (
        <p key={key} className="not-first:mt-2">
          <span className="font-medium">{EFFECTS[stage]}</span> {reason}
        </p>
      ))}
    </Notice>
  );
}
