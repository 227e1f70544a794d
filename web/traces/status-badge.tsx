import type { TraceSummary } from "../backend/shapes.ts";
import { Badge } from "../ui/notice.tsx";
import { countOf } from "../wording/quantities.ts";

const STATUSES = {
  running: { label: "Running", tone: "info" },
  success: { label: "Success", tone: "good" },
  error: { label: "Error", tone: "danger" },
  aborted: { label: "Aborted", tone: "neutral" },
  unfinished: { label: "Unfinished", tone: "caution" },
} as const;

export function StatusBadge({ status, errorCount = 0 }: { status: TraceSummary["status"]; errorCount?: number }) {
  // A run can succeed though some of its steps failed.
  if (status === "success" && errorCount > 0) return <Badge tone="caution">{countOf(errorCount, "error")}</Badge>;
  return <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>;
}
