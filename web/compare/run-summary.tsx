import { Link } from "@tanstack/react-router";
import type { TraceSummary } from "../backend/shapes.ts";
import { StatusBadge } from "../traces/status-badge.tsx";
import { Fact, Facts } from "../ui/facts.tsx";
import { localTime } from "../wording/dates.ts";
import { cost, duration, tokens, tokensIn } from "../wording/measures.ts";

export function Side({ side }: { side: string }) {
  return (
    <span className="grid size-5 shrink-0 place-items-center rounded-md bg-ink font-semibold text-page text-xs">
      {side}
    </span>
  );
}

interface Props {
  side: string;
  projectId: string;
  run: TraceSummary;
  baseline?: TraceSummary;
}

export function RunSummary({ side, projectId, run, baseline }: Props) {
  return (
    <div className="min-w-0 space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Side side={side} />
        <Link
          to="/traces/$projectId/$traceId"
          params={{ projectId, traceId: run.traceId }}
          activeOptions={{ exact: true }}
          className="max-w-[calc(100%-2rem)] truncate font-semibold hover:underline"
        >
          {run.name || "Unnamed"}
        </Link>
        <StatusBadge {...run} />
        <span className="text-muted text-xs">{localTime(run.startTime)}</span>
      </div>
      <Facts>
        <Fact label="Duration">
          {duration(run.durationMs)} <Change from={baseline?.durationMs} to={run.durationMs} />
        </Fact>
        <Fact label="Tokens">
          {tokens(run.usage) ?? "–"} <Change from={baseline && tokensIn(baseline.usage)} to={tokensIn(run.usage)} />
        </Fact>
        <Fact label="Cost">
          {cost(run)} <Change from={baseline?.costUsd} to={run.costUsd} />
        </Fact>
      </Facts>
    </div>
  );
}

function Change({ from, to }: Record<"from" | "to", number | null | undefined>) {
  const change = from && typeof to === "number" ? Math.round((to / from - 1) * 100) : 0;
  if (change === 0) return null;
  return (
    <span className={`text-xs ${change > 0 ? "text-danger" : "text-good"}`}>
      {change.toLocaleString("en", { signDisplay: "always" })}%
    </span>
  );
}
