import { Timer } from "lucide-react";
import { Fragment } from "react";
import type { TraceLog } from "../backend/shapes.ts";
import { Hint } from "../ui/hint.tsx";
import { duration } from "../wording/measures.ts";
import { countOf } from "../wording/quantities.ts";
import type { Arm, Passage } from "./passages.ts";
import { ArmTag } from "./tags.tsx";

const IN_ORDER: Arm[] = ["keywords", "vectors", "named", "graph"];

interface Props {
  passages: Passage[];
  traceLog: TraceLog;
  isComparing: boolean;
}

export function Legend({ passages, traceLog, isComparing }: Props) {
  return (
    <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-t bg-page px-4 py-1.5 text-xs">
      <p role="status" className={isComparing ? "font-medium" : "sr-only"}>
        {isComparing && effectOf(passages)}
      </p>
      {!isComparing && (
        <ul aria-label="Found by" className="flex flex-wrap gap-x-2 sm:gap-x-3.5">
          {IN_ORDER.map((arm) => (
            <li key={arm} className="flex">
              <ArmTag arm={arm} count={passages.filter(({ arms }) => arms.includes(arm)).length} />
            </li>
          ))}
        </ul>
      )}
      <Timings {...traceLog} />
    </div>
  );
}

function effectOf(passages: Passage[]): string {
  const added = passages.filter(({ plainRank }) => !plainRank).length;
  const moved = passages.filter(({ rank, plainRank }) => plainRank && plainRank !== rank).length;
  if (added + moved === 0) return "The graph changed nothing in this ranking.";
  return `Of ${countOf(passages.length, "passage")}, the graph brought in ${added || "none"} and moved ${moved || "none"}.`;
}

function Timings({ timingsMs, metrics }: TraceLog) {
  const stages = Object.entries(timingsMs);
  const total = stages.reduce((sum, [, ms]) => sum + ms, 0);
  const trigger = (
    <button type="button" className="ml-auto flex h-6 items-center gap-1.5 rounded-md text-muted hover:text-ink">
      <Timer className="size-3.5" /> Searched in {duration(total)}
    </button>
  );
  return (
    <Hint opensOnPress side="top" trigger={trigger}>
      <div className="grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-1.5">
        {stages.map(([stage, ms]) => (
          <Fragment key={stage}>
            <span className="capitalize">{stage}</span>
            <span className="h-1.5 min-w-0.5 rounded-full bg-brand" style={{ width: `${(100 * ms) / total}%` }} />
            <span className="text-right text-muted tabular-nums">{duration(ms)}</span>
          </Fragment>
        ))}
      </div>
      <p className="mt-2.5 border-t pt-2 text-muted">
        {countOf(metrics.totalNodesEvaluated, "node")} evaluated · {countOf(metrics.chainsScored, "chain")} scored ·{" "}
        {countOf(metrics.hubsThrottled, "hub")} throttled
      </p>
    </Hint>
  );
}
