import type { ReactNode } from "react";
import { Change, points } from "../scores/change.tsx";
import { type Column, Table } from "../scores/table.tsx";
import { dollars, percent } from "../wording/measures.ts";
import { GateBadge } from "./gate-badge.tsx";
import type { Delta } from "./queries.ts";

const UNITS = {
  rate: { format: percent, change: { format: points, better: "higher" } },
  usd: { format: dollars, change: { format: dollars, better: "lower" } },
} as const;

export function DeltaChange({ delta, unit }: Delta) {
  return <Change by={delta} {...UNITS[unit].change} />;
}

const cellFor = (side: "baseline" | "current") => (metric: Delta) => {
  const value = metric[side];
  return value === null ? <span className="text-muted">–</span> : UNITS[metric.unit].format(value);
};

export function DeltasTable({ metrics, nameOf }: { metrics: Delta[]; nameOf?(metric: Delta): ReactNode }) {
  const columns: Column<Delta>[] = [
    { name: "Metric", cell: nameOf ?? (({ label }) => label) },
    { name: "Baseline", cell: cellFor("baseline") },
    { name: "Current", cell: cellFor("current") },
    { name: "Change", isMinor: true, cell: (metric) => <DeltaChange {...metric} /> },
    {
      name: "Status",
      cell: ({ status, severity }) =>
        status ? <GateBadge {...{ status, severity }} /> : <span className="text-muted text-xs">Not measured</span>,
    },
  ];
  return <Table label="Metrics" rows={metrics} columns={columns} />;
}
