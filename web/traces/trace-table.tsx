import { Link } from "@tanstack/react-router";
import { Layers, MessagesSquare, User } from "lucide-react";
import type { TraceSummary } from "../backend/shapes.ts";
import { localTime } from "../wording/dates.ts";
import { amount, cost, duration, tokens } from "../wording/measures.ts";
import { StatusBadge } from "./status-badge.tsx";

const FIGURES: Record<string, (trace: TraceSummary) => string> = {
  Time: ({ startTime }) => localTime(startTime),
  Duration: ({ durationMs }) => duration(durationMs),
  Spans: ({ spanCount }) => amount(spanCount),
  Tokens: ({ usage }) => tokens(usage) ?? "–",
  Cost: cost,
};
const LABELS = [
  { filter: "session", field: "sessionId", icon: MessagesSquare },
  { filter: "user", field: "userId", icon: User },
  { filter: "environment", field: "environment", icon: Layers },
] as const;
const FIGURE = "whitespace-nowrap px-3 text-right tabular-nums @max-3xl:hidden";

interface Props {
  projectId: string;
  traces: TraceSummary[];
  picked: TraceSummary[];
  onPick(picked: TraceSummary[]): void;
}

export function TraceTable({ projectId, traces, picked, onPick }: Props) {
  return (
    <div className="@container overflow-clip rounded-xl border bg-raised">
      <table aria-label="Traces" className="w-full">
        <thead className="bg-sunken text-left text-muted text-xs">
          <tr className="h-9 *:font-medium">
            <th>
              <span className="sr-only">Compare</span>
            </th>
            <th>Name</th>
            {Object.keys(FIGURES).map((name) => (
              <th key={name} className={FIGURE}>
                {name}
              </th>
            ))}
            <th className="px-3 text-right">Status</th>
          </tr>
        </thead>
        <tbody>
          {traces.map((trace) => {
            const others = picked.filter(({ traceId }) => traceId !== trace.traceId);
            const isPicked = others.length < picked.length;
            const toggle = () => onPick(isPicked ? others : [...others.slice(-1), trace]);
            return <TraceRow key={trace.traceId} {...{ projectId, trace, isPicked }} onToggle={toggle} />;
          })}
        </tbody>
      </table>
    </div>
  );
}

interface RowProps {
  projectId: string;
  trace: TraceSummary;
  isPicked: boolean;
  onToggle(): void;
}

function TraceRow({ projectId, trace, isPicked, onToggle }: RowProps) {
  const { traceId, name, startTime, durationMs } = trace;
  return (
    <tr className="relative border-t hover:bg-hover has-checked:bg-accent-soft">
      <td>
        <label title="Pick to compare" className="relative z-1 grid size-11 cursor-pointer place-items-center">
          <input
            type="checkbox"
            aria-label={`Compare ${name} of ${localTime(startTime)}`}
            className="size-4"
            checked={isPicked}
            onChange={onToggle}
          />
        </label>
      </td>
      <td className="w-full max-w-0 py-2">
        <Link
          to="/traces/$projectId/$traceId"
          params={{ projectId, traceId }}
          className="block truncate font-medium after:absolute after:inset-0"
        >
          {name || "Unnamed"}
        </Link>
        <p className="mt-0.5 flex @3xl:hidden flex-wrap gap-x-3 text-muted text-xs">
          {localTime(startTime)}{" "}
          <span>
            {duration(durationMs)} · {cost(trace)}
          </span>
        </p>
        <div className="flex @max-3xl:flex-wrap gap-x-3 text-muted text-xs">
          {LABELS.map(
            ({ filter, field, icon: Icon }) =>
              trace[field] && (
                <Link
                  key={filter}
                  to="."
                  search={(others: object) => ({ ...others, [filter]: trace[field], cursor: undefined })}
                  title={`Show only this ${filter}`}
                  className="relative flex min-w-0 max-w-48 items-center gap-1 py-0.5 hover:text-accent hover:underline"
                >
                  <Icon className="size-3" />
                  <span className="truncate">{trace[field]}</span>
                </Link>
              ),
          )}
        </div>
      </td>
      {Object.entries(FIGURES).map(([name, figureOf]) => (
        <td key={name} className={`${FIGURE} ${name === "Time" ? "text-muted" : ""}`}>
          {figureOf(trace)}
        </td>
      ))}
      <td className="whitespace-nowrap px-3 text-right">
        <StatusBadge {...trace} />
      </td>
    </tr>
  );
}
