import { useMutation } from "@tanstack/react-query";
import { CircleCheck, CircleX, Download, Pin, TriangleAlert } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { Badge, Notice, TONES } from "../ui/notice.tsx";
import { Progress } from "../ui/states.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { localTime } from "../wording/dates.ts";
import { countOf } from "../wording/quantities.ts";
import { GATE_TONES } from "./gate-badge.tsx";
import { cancelRun, type Gate, isUnderWay, pinRun, type RunDetail, runApi } from "./queries.ts";

const BOX = "rounded-xl border bg-raised p-4";
const ICONS = { PASS: CircleCheck, WARN: TriangleAlert, FAIL: CircleX };
const REPORTS = [
  ["markdown", "Markdown"],
  ["junit", "JUnit XML"],
] as const;

export function RunStatus({ run }: { run: RunDetail }) {
  if (run.gate) return <GateCard run={run} gate={run.gate} />;
  if (isUnderWay(run)) return <RunProgress run={run} />;
  const reached = `after ${run.progress.done} of ${countOf(run.progress.total, "case")}`;
  return run.state === "failed" ? (
    <Notice tone="danger">
      This run failed {reached}. {run.error}
    </Notice>
  ) : (
    <Notice>This run was cancelled {reached}.</Notice>
  );
}

function RunProgress({ run }: { run: RunDetail }) {
  const { done, total } = run.progress;
  const cancel = useMutation({ mutationFn: () => cancelRun(run.id), onError: toastFailure });
  const failed = run.results.filter(({ passed }) => !passed).length;
  return (
    <div className={`${BOX} space-y-3`}>
      <div className="flex items-center justify-between gap-3">
        <p role="status">
          <span className="font-semibold text-base">{run.state === "queued" ? "Waiting for a worker" : "Running"}</span>{" "}
          <span className="text-muted tabular-nums">
            {done} of {countOf(total, "case")}
            {failed > 0 && `, ${failed} failed`}
          </span>
        </p>
        <Button size="small" busy={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel run
        </Button>
      </div>
      <Progress label="Cases answered" share={done / total} />
    </div>
  );
}

function baselineOf({ comparison, isBaseline }: RunDetail): string {
  if (!comparison) return isBaseline ? "It became the baseline" : "No baseline";
  const names = {
    previous: "the previous run",
    pinned: "the pinned run",
    window: `the mean of ${countOf(comparison.baselineRunIds.length, "run")}`,
    file: "a baseline file",
  };
  return `Compared with ${names[comparison.mode]}`;
}

function GateCard({ run, gate }: { run: RunDetail; gate: Gate }) {
  const pin = useMutation({ mutationFn: () => pinRun(run.id), onError: toastFailure });
  const Icon = ICONS[gate.status];
  const download = (
    <Button size="small">
      <Download /> Report
    </Button>
  );
  return (
    <section aria-label="Gate" className={BOX}>
      <div className="flex flex-wrap items-center gap-3">
        <div className={`grid size-11 shrink-0 place-items-center rounded-xl ${TONES[GATE_TONES[gate.status]]}`}>
          <Icon className="size-6" />
        </div>
        <div className="min-w-0 flex-1 basis-48">
          <h2 className="font-semibold text-base">
            Gate {gate.status}: {run.figures?.passedCases} of {countOf(run.progress.total, "case")} passed
          </h2>
          <p className="text-muted">
            {baselineOf(run)} · {localTime(run.createdAt)} · {run.startedBy ?? "the operator"}
          </p>
        </div>
        <div className="flex gap-2">
          <Button size="small" busy={pin.isPending} disabled={run.isPinned} onClick={() => pin.mutate()}>
            <Pin /> {run.isPinned ? "Pinned" : "Pin as baseline"}
          </Button>
          <Menu trigger={download}>
            {REPORTS.map(([format, name]) => (
              <MenuItem key={format} asChild>
                <a download href={runApi.report.$path({ param: { id: run.id }, query: { format } })}>
                  {name}
                </a>
              </MenuItem>
            ))}
          </Menu>
        </div>
      </div>
      <ul className="mt-3 space-y-1.5 border-t pt-3 empty:hidden">
        {gate.findings.map(({ status, severity, message }) => (
          <li key={message} className="flex gap-2.5 leading-6">
            <Badge tone={GATE_TONES[status]}>{severity}</Badge> <span className="min-w-0">{message}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
