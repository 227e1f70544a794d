import { Link } from "@tanstack/react-router";
import { type Column, Table } from "../scores/table.tsx";
import { Badge } from "../ui/notice.tsx";
import { amount, cost, duration } from "../wording/measures.ts";
import type { ChatRow } from "./queries.ts";
import { ModelNames, Question, ROW_TITLE, RowSummary } from "./reply-table.tsx";
import { KINDS } from "./wording.ts";

const REGRESSIONS: Record<ChatRow["regressions"][number], string> = {
  successRate: "More failures",
  citationIntegrityRate: "More broken citations",
  avgUnsupportedClaimRate: "More unsupported claims",
  latencyMs: "Slower",
  costUsd: "Costlier",
};

const COLUMNS: Column<ChatRow>[] = [
  { name: "First question", cell: (chat) => <Summary {...chat} /> },
  { name: "Model", isMinor: true, cell: ({ models }) => <ModelNames models={models} /> },
  {
    name: "Environment",
    isMinor: true,
    cell: ({ environments }) => (
      <span className="ml-auto block max-w-32 truncate text-muted">{environments.join(", ")}</span>
    ),
  },
  { name: "Replies", cell: ({ replyCount }) => amount(replyCount) },
  {
    name: "Avg time",
    isMinor: true,
    cell: ({ avgLatencyMs }) => (avgLatencyMs === null ? "–" : duration(avgLatencyMs)),
  },
  { name: "Cost", isMinor: true, cell: cost },
];

export function ChatTable({ rows }: { rows: ChatRow[] }) {
  return <Table label="Chats" rows={rows} columns={COLUMNS} />;
}

function Summary({ id, lastAt, email, question, isErased, regressions, thumbsDown }: ChatRow) {
  const link = (
    <Link to="/admin/chats/$id" params={{ id }} className={ROW_TITLE}>
      <Question {...{ question, isErased }} />
    </Link>
  );
  return (
    <RowSummary {...{ link, email }} at={lastAt}>
      {regressions.map((name) => (
        <Badge key={name} tone="caution">
          {REGRESSIONS[name]}
        </Badge>
      ))}
      {thumbsDown > 0 && <Badge tone="danger">{KINDS.thumbsDown}</Badge>}
    </RowSummary>
  );
}
