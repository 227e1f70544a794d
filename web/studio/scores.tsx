import type { TraceLog } from "../backend/shapes.ts";
import { documentDate } from "../wording/dates.ts";
import type { Passage } from "./passages.ts";

export const PILL = "shrink-0 rounded-full px-1.5 font-semibold text-[11px] tabular-nums leading-[18px]";
export const brief = (value: number) => value.toFixed(2);

export function ScoreDetail({ passage, intent }: { passage: Passage; intent: TraceLog["intent"] }) {
  const { result, scores } = passage;
  return (
    <>
      <p className="font-semibold">{result.title}</p>
      <p className="text-muted">
        {documentDate(result.date)} · {result.externalId}
      </p>
      {scores && (
        <dl className="mt-2.5 grid grid-cols-[1fr_auto] gap-y-1 tabular-nums [&_dd]:text-right">
          <dt className="font-medium">Text</dt>
          <dd>
            <span className="text-muted">α {brief(intent.alpha)} ×</span> {brief(scores.text)}
          </dd>
          <Part label="Keywords" value={scores.keywords} />
          <Part label="Vector" value={scores.vector} />
          <Part label="Reranker" value={scores.reranker} />
          <dt className="font-medium">Graph</dt>
          <dd>
            <span className="text-muted">β {brief(intent.beta)} ×</span> {brief(scores.graph)}
          </dd>
          <dt className="mt-1 border-t pt-1.5 font-semibold">Score</dt>
          <dd className="mt-1 border-t pt-1.5 font-semibold">{brief(result.score)}</dd>
        </dl>
      )}
      {scores && Math.abs(intent.alpha * scores.text + intent.beta * scores.graph - result.score) > 0.001 && (
        <p className="mt-1.5 text-muted">
          The score is that of its rank, which changed to put a current edition first.
        </p>
      )}
    </>
  );
}

function Part({ label, value }: { label: string; value: number | null }) {
  return (
    <>
      <dt className="ps-3 text-muted">{label}</dt>
      <dd className="text-muted">{value === null ? "not scored" : brief(value)}</dd>
    </>
  );
}
