import { Badge } from "../ui/notice.tsx";
import type { Gate, Run } from "./queries.ts";

export const GATE_TONES = { PASS: "good", WARN: "caution", FAIL: "danger" } as const;

export function GateBadge({ status, severity }: Pick<Gate, "status" | "severity">) {
  return (
    <Badge tone={GATE_TONES[status]}>
      {status}
      {severity && ` · ${severity}`}
    </Badge>
  );
}

export function RunBadge({ run: { gate, state } }: { run: Run }) {
  if (gate) return <GateBadge {...gate} />;
  return (
    <Badge tone={state === "failed" ? "danger" : state === "running" ? "info" : "neutral"} className="capitalize">
      {state}
    </Badge>
  );
}
