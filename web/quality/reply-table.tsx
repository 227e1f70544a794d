import { Link } from "@tanstack/react-router";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { type Column, ROW_LINK, Table } from "../scores/table.tsx";
import { Badge } from "../ui/notice.tsx";
import { localTime } from "../wording/dates.ts";
import type { MeasureName, ReplyKind, ReplyList } from "./queries.ts";
import { KINDS, MEASURES, modelName, toneOf } from "./wording.ts";

type Row = ReplyList["replies"][number];

export const ROW_TITLE = `block truncate ${ROW_LINK}`;

export function Question({ question, isErased }: Pick<Row, "question" | "isErased">) {
  if (question !== null) return <bdi>{question}</bdi>;
  if (isErased) return <span className="font-normal text-muted">Erased question</span>;
  return (
    <span className="inline-flex items-center gap-1.5 align-top font-normal text-muted">
      <EyeOff /> Masked question
    </span>
  );
}

export function ReplyTable({ label, rows, measure }: { label: string; rows: Row[]; measure?: MeasureName }) {
  const columns: Column<Row>[] = [
    { name: "Question", cell: (row) => <Summary {...row} /> },
    { name: "Model", isMinor: true, cell: ({ model }) => <ModelNames models={[model]} /> },
    measure
      ? {
          name: MEASURES[measure].label,
          cell: ({ value }) => <span className="font-medium">{worded(measure, value)}</span>,
        }
      : { name: "Total time", isMinor: true, cell: ({ latencyMs }) => worded("latencyMs", latencyMs) },
  ];
  return <Table {...{ label, rows, columns }} />;
}

export function ModelNames({ models }: { models: (string | null)[] }) {
  return <span className="ml-auto block max-w-44 truncate text-muted">{models.map(modelName).join(", ")}</span>;
}

function worded(measure: MeasureName, value: number | null) {
  const { format, verdicts } = MEASURES[measure];
  return value === null ? null : (verdicts?.[value] ?? format(value));
}

function Summary({ id, at, email, question, isErased, status, trust, rating, failureModes }: Row) {
  // What went wrong says more than the badge that it led to.
  const kinds: ReplyKind[] = trust && failureModes.length === 0 ? [trust] : [...failureModes];
  if (rating === "up") kinds.push("thumbsUp");
  const link = (
    <Link to="/admin/reply/$id" params={{ id }} className={ROW_TITLE}>
      <Question {...{ question, isErased }} />
    </Link>
  );
  return (
    <RowSummary {...{ link, at, email }}>
      {status === "aborted" && <Badge>Stopped</Badge>}
      {kinds.map((kind) => (
        <Badge key={kind} tone={toneOf(kind)}>
          {KINDS[kind]}
        </Badge>
      ))}
    </RowSummary>
  );
}

export function RowSummary({
  link,
  at,
  email,
  children,
}: Pick<Row, "at" | "email"> & Record<"link" | "children", ReactNode>) {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 py-0.5">
      <div className="min-w-0 flex-1 basis-64">
        {link}
        <p className="mt-0.5 truncate text-muted text-xs">
          {localTime(at)} · {email ?? "Operator"}
        </p>
      </div>
      <div className="flex flex-wrap gap-1">{children}</div>
    </div>
  );
}
