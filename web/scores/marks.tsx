import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "../ui/notice.tsx";

/** Null was not measured, or does not apply. */
export function PassMark({ passed }: { passed: boolean | null }) {
  if (passed === null) return <CircleDashed role="img" aria-label="Not measured" className="text-muted" />;
  return passed ? (
    <CircleCheck role="img" aria-label="Passed" className="text-good" />
  ) : (
    <CircleX role="img" aria-label="Failed" className="text-danger" />
  );
}

export function PassBadge({ passed }: { passed: boolean }) {
  return (
    <Badge tone={passed ? "good" : "danger"}>
      {passed ? <CircleCheck /> : <CircleX />} {passed ? "Passed" : "Failed"}
    </Badge>
  );
}

/** Draws a share that is also written beside it. */
export function Meter({ share, colour = "bg-violet" }: { share: number | null; colour?: string }) {
  return (
    <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-hover">
      <div className={`h-full rounded-full ${colour}`} style={{ width: `${Math.min(1, share ?? 0) * 100}%` }} />
    </div>
  );
}

export function Measured({ value, format }: { value: number | null; format(value: number): string }): ReactNode {
  return value === null ? <span className="font-normal text-muted">Not measured</span> : format(value);
}
