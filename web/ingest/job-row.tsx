import { Clock, LoaderCircle } from "lucide-react";
import type { Job } from "../backend/shapes.ts";
import { Row } from "../ui/page.tsx";
import { Progress } from "../ui/states.tsx";
import { timeLeft } from "../wording/quantities.ts";
import { ProblemsRow } from "./file-problems.tsx";
import { problemsOf } from "./jobs.ts";

export function JobRow({ job }: { job: Job }) {
  if (job.state === "done") {
    const { added = 0, updated = 0, unchanged = 0, removed = 0 } = job.result ?? {};
    return <ProblemsRow title={job.title} counts={{ added, updated, unchanged, removed }} problems={problemsOf(job)} />;
  }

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
