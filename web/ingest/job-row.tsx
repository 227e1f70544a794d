import { useMutation } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, Clock, LoaderCircle, TriangleAlert } from "lucide-react";
import { api } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import type { Job } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { Row } from "../ui/page.tsx";
import { Progress } from "../ui/states.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { timeLeft } from "../wording/quantities.ts";
import { jobsQuery } from "./jobs.ts";

const LISTED_FILES = 100;

export function JobRow({ job }: { job: Job }) {
  if (job.state === "dead") return <DeadLetter job={job} />;
  if (job.state === "done") return <Report job={job} />;

  const { title, progress, error } = job;
  if (job.state === "queued") {
    return <Row lead={<Clock />} title={title} detail={error ? `Will be tried again. ${error}` : "Waiting its turn"} />;
  }
  const counted = progress && `${progress.done.toLocaleString("en")} of ${progress.total.toLocaleString("en")}`;
  const estimate = progress && progress.secondsLeft !== null ? `, ${timeLeft(progress.secondsLeft)}` : "";
  return (
    <Row
      lead={<LoaderCircle className="animate-spin text-accent" />}
      title={title}
      detail={(counted ?? "Reading") + estimate}
    >
      {progress && (
        <div className="w-28">
          <Progress label={title} share={progress.done / progress.total} />
        </div>
      )}
    </Row>
  );
}

function DeadLetter({ job: { id, title, error } }: { job: Job }) {
  const options = { onSuccess: () => queryClient.invalidateQueries(jobsQuery), onError: toastFailure };
  const retry = useMutation({ mutationFn: () => api.jobs[":id"].retry.$post({ param: { id } }), ...options });
  const discard = useMutation({ mutationFn: () => api.jobs[":id"].$delete({ param: { id } }), ...options });
  const cause = error?.startsWith(`${title}: `) ? error.slice(title.length + 2) : error;
  return (
    <Row
      lead={<CircleAlert className="text-danger" />}
      title={title}
      detail={<span className="text-danger">Failed: {cause}</span>}
    >
      <Button size="small" busy={retry.isPending} onClick={() => retry.mutate()}>
        Retry
      </Button>
      <Button size="small" variant="ghost" busy={discard.isPending} onClick={() => discard.mutate()}>
        Discard
      </Button>
    </Row>
  );
}

function Report({ job: { title, result } }: { job: Job }) {
  const { added = 0, updated = 0, unchanged = 0, removed = 0, failed = [], skipped = [] } = result ?? {};
  const counts = Object.entries({ added, updated, unchanged, removed, failed: failed.length, skipped: skipped.length })
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${count.toLocaleString("en")} ${outcome}`);
  const causes = [...new Set([...failed, ...skipped].map(({ name, reason }) => `${name}: ${reason}`))];
  const summary = counts.join(", ") || "Done";
  const detail =
    causes.length === 0 ? (
      summary
    ) : (
      <details open={causes.length <= 3}>
        <summary>{summary}</summary>
        <ul className="mt-1 space-y-1">
          {causes.slice(0, LISTED_FILES).map((cause) => (
            <li key={cause}>{cause}</li>
          ))}
          {causes.length > LISTED_FILES && <li>and {causes.length - LISTED_FILES} more</li>}
        </ul>
      </details>
    );
  const lead = failed.length > 0 ? <TriangleAlert className="text-caution" /> : <CircleCheck className="text-good" />;
  return <Row lead={lead} title={title} detail={detail} />;
}
