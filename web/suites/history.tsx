import { Link } from "@tanstack/react-router";
import { Pin } from "lucide-react";
import { Card, Nothing } from "../observability/cards.tsx";
import { Measured } from "../scores/marks.tsx";
import { type Column, ROW_LINK, Table } from "../scores/table.tsx";
import { localTime } from "../wording/dates.ts";
import { RunBadge } from "./gate-badge.tsx";
import { MEASURES } from "./measures.ts";
import type { Run } from "./queries.ts";

const FIGURES = [MEASURES.citationIntegrity, MEASURES.recallAtK, MEASURES.latency];

const COLUMNS: Column<Run>[] = [
  {
    name: "Run",
    cell: ({ id, suiteId, createdAt, startedBy, isPinned }) => (
      <>
        <Link to="/admin/evals" search={{ mode: "suites", suite: suiteId, run: id }} className={ROW_LINK}>
          {localTime(createdAt)}
        </Link>
        {isPinned && <Pin role="img" aria-label="Pinned" className="ms-1.5 inline size-3.5 text-accent" />}
        <p className="truncate text-muted text-xs">{startedBy ?? "The operator"}</p>
      </>
    ),
  },
  { name: "Passed", cell: ({ figures }) => figures && `${figures.passedCases} of ${figures.cases}` },
  ...FIGURES.map(({ label, ofRun, format }) => ({
    name: label,
    isMinor: true,
    cell: ({ figures }: Run) => figures && <Measured value={ofRun(figures)} format={format} />,
  })),
  { name: "Gate", cell: (run) => <RunBadge run={run} /> },
];

export function History({ runs }: { runs: Run[] }) {
  return (
    <Card title="Latest runs">
      {runs.length === 0 ? (
        <Nothing>This suite has not been run.</Nothing>
      ) : (
        <Table label="Runs" rows={runs} columns={COLUMNS} />
      )}
    </Card>
  );
}
