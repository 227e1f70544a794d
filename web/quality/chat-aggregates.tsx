import { Link } from "@tanstack/react-router";
import { Card, Key } from "../observability/cards.tsx";
import { type Column, Table } from "../scores/table.tsx";
import { duration } from "../wording/measures.ts";
import type { ChatDetail } from "./queries.ts";
import { MEASURES } from "./wording.ts";

type Name = keyof ChatDetail["aggregates"];
const STATISTICS = [
  { name: "Min", field: "min" },
  { name: "Avg", field: "avg" },
  { name: "P50", field: "p50" },
  { name: "P95", field: "p95" },
  { name: "Max", field: "max" },
] as const;

export function Aggregates({ aggregates }: Pick<ChatDetail, "aggregates">) {
  const names = Object.keys(aggregates) as Name[];
  const unmeasured = names.filter((name) => aggregates[name].avg === null);
  const columns: Column<Name>[] = [
    { name: "Figure", cell: (name) => MEASURES[name].label },
    ...STATISTICS.map(({ name, field }) => ({
      name,
      isMinor: field !== "avg" && field !== "p95",
      cell: (row: Name) => (
        <span className="inline-block @lg:w-16">{MEASURES[row].format(aggregates[row][field] ?? 0)}</span>
      ),
    })),
  ];
  return (
    <Card title="Across all replies">
      <Table label="Aggregates" rows={names.filter((name) => !unmeasured.includes(name))} columns={columns} />
      {unmeasured.length > 0 && (
        <p className="mt-2 text-muted">Not measured: {unmeasured.map((name) => MEASURES[name].label).join(", ")}.</p>
      )}
    </Card>
  );
}

const STAGES = { Retrieval: "var(--color-teal)", Generation: "var(--color-violet)", Other: "var(--color-slate)" };

export function Timings({ replies, firstNumber }: Pick<ChatDetail, "replies"> & { firstNumber: number }) {
  const longest = Math.max(...replies.map(({ latencyMs }) => latencyMs));
  const keys = Object.entries(STAGES).map(([label, colour]) => (
    <Key key={label} colour={colour}>
      {label}
    </Key>
  ));
  const part = (ms: number | null, background: string) => ({ width: `${((ms ?? 0) / longest) * 100}%`, background });
  return (
    <Card title="Time per reply" aside={keys}>
      <ol className="-mx-2">
        {replies.map(({ id, latencyMs, generationMs, retrieval: { retrievalLatencyMs } }, at) => (
          <li key={id}>
            <Link
              to="/admin/reply/$id"
              params={{ id }}
              className="flex h-7 items-center gap-3 rounded-lg px-2 text-xs tabular-nums hover:bg-hover"
            >
              <span className="w-14 shrink-0 text-muted">Reply {firstNumber + at}</span>
              <span className="flex h-2.5 min-w-0 flex-1">
                <span style={part(retrievalLatencyMs, STAGES.Retrieval)} />
                <span style={part(generationMs, STAGES.Generation)} />
                <span
                  style={part(Math.max(0, latencyMs - (retrievalLatencyMs ?? 0) - (generationMs ?? 0)), STAGES.Other)}
                />
              </span>
              <span className="w-14 shrink-0 text-right font-medium">{duration(latencyMs)}</span>
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}
