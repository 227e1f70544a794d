import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { Select, submitting } from "../ui/fields.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { isUnderWay, type RunOptions, type Suite, startRun } from "./queries.ts";

const BASELINES = [
  { value: "previous", label: "Against previous run" },
  { value: "pinned", label: "Against pinned run" },
  { value: "window", label: "Against last 5 runs" },
] as const;
const REPEATS = ["Ask once", "Ask twice", "Ask 3 times"];

export function RunControls({ suite }: { suite: Suite }) {
  const navigate = useNavigate({ from: "/admin/evals" });
  const start = useMutation({
    mutationFn: (options: RunOptions) => startRun(suite.id, options),
    onSuccess: ({ id }) => navigate({ search: { mode: "suites", suite: suite.id, run: id } }),
    onError: toastFailure,
  });
  const onSubmit = submitting((field) =>
    start.mutate({
      baseline: BASELINES.find(({ value }) => value === field("baseline"))?.value,
      repeats: Number(field("repeats")),
    }),
  );
  // A first run is pinned by itself. Whoever pins a later one means to compare with it.
  const { lastRun } = suite;
  const usual = lastRun?.isPinned && !lastRun.isBaseline ? "pinned" : lastRun?.options.baseline;
  return (
    <form className="flex flex-wrap gap-2" onSubmit={onSubmit}>
      <Select key={usual} name="baseline" aria-label="Baseline" defaultValue={usual}>
        {BASELINES.map(({ value, label }) => (
          <option key={value} value={value} disabled={value === "pinned" && !suite.pinnedRunId}>
            {label}
          </option>
        ))}
      </Select>
      <Select name="repeats" aria-label="Repeats" title="Asking again measures stability">
        {REPEATS.map((label, at) => (
          <option key={label} value={at + 1}>
            {label}
          </option>
        ))}
      </Select>
      <Button
        type="submit"
        variant="primary"
        busy={start.isPending}
        disabled={suite.caseCount === 0 || suite.runs.some(isUnderWay)}
      >
        {!start.isPending && <Play />} Run suite
      </Button>
    </form>
  );
}
