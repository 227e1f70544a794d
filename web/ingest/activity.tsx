import { CloudUpload, X } from "lucide-react";
import { useEffect, useState } from "react";
import { refreshSources } from "../backend/queries.ts";
import type { Job } from "../backend/shapes.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { FormError } from "../ui/notice.tsx";
import { Row, Rows, Section } from "../ui/page.tsx";
import { readPreference, savePreference } from "../ui/preferences.ts";
import { Progress } from "../ui/states.tsx";
import { countOf } from "../wording/quantities.ts";
import { DeadLetters } from "./dead-letters.tsx";
import { ProblemsRow } from "./file-problems.tsx";
import { JobRow } from "./job-row.tsx";
import { hasProblems, problemsOf, useJobs, worthShowing } from "./jobs.ts";
import { forgetProblems, isSending, type Uploads, useUploads } from "./uploads.ts";

const SHOWN_AT_FIRST = 6;

export function Activity() {
  const { jobs, error } = useJobs();
  const uploads = useUploads();
  // The server keeps finished jobs, so having read their reports is remembered here.
  const [clearedUntil, setClearedUntil] = useState(() => readPreference("jobs-cleared-until") ?? "");
  const [showsAll, setShowsAll] = useState(false);

  const lastFinish = jobs.reduce(
    (last, job) => (job.state === "done" && job.updatedAt > last ? job.updatedAt : last),
    "",
  );
  useEffect(() => {
    if (lastFinish) void refreshSources();
  }, [lastFinish]);

  const shown = worthShowing(jobs, uploads.jobIds).filter(
    (job) => job.state !== "done" || job.updatedAt > clearedUntil,
  );
  if (shown.length === 0 && uploads.problems.length === 0 && !isSending(uploads)) return <FormError error={error} />;
  const {
    dead = [],
    troubled = [],
    running = [],
    queued = [],
    done = [],
  } = Object.groupBy(shown, (job) => (job.state === "done" && hasProblems(job) ? "troubled" : job.state));
  // Only these are ever folded away.
  const routine = [...running, ...queued, ...done];
  const rowOf = (job: Job) => <JobRow key={job.id} job={job} />;

  function clearFinished() {
    savePreference("jobs-cleared-until", lastFinish);
    setClearedUntil(lastFinish);
    forgetProblems();
  }
  const clear = shown.some((job) => job.state === "done") && (
    <Button variant="ghost" size="small" onClick={clearFinished}>
      Clear finished
    </Button>
  );

  return (
    <Section title="Activity" action={clear}>
      <Rows>
        {isSending(uploads) && <SendingRow {...uploads} />}
        {uploads.problems.length > 0 && (
          <ProblemsRow title="Not sent" problems={uploads.problems}>
            <IconButton label="Dismiss the files that were not sent" onClick={forgetProblems}>
              <X />
            </IconButton>
          </ProblemsRow>
        )}
        <DeadLetters jobs={dead} />
        {troubled.slice(0, SHOWN_AT_FIRST).map(rowOf)}
        {troubled.length > SHOWN_AT_FIRST && (
          <ProblemsRow title="Earlier files" problems={troubled.slice(SHOWN_AT_FIRST).flatMap(problemsOf)} />
        )}
        {(showsAll ? routine : routine.slice(0, SHOWN_AT_FIRST)).map(rowOf)}
      </Rows>
      {routine.length > SHOWN_AT_FIRST && (
        <Button variant="ghost" size="small" className="mt-2" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show ${routine.length - SHOWN_AT_FIRST} more`}
        </Button>
      )}
    </Section>
  );
}

function SendingRow({ current, waiting }: Uploads) {
  const rest = `${countOf(waiting, "file")} waiting`;
  if (!current) return <Row lead={<CloudUpload />} title="Preparing to upload" detail={rest} />;
  return (
    <Row lead={<CloudUpload />} title={current.name} detail={waiting > 0 ? `Uploading, with ${rest}` : "Uploading"}>
      <div className="w-28">
        <Progress label={`Uploading ${current.name}`} share={current.sent} />
      </div>
    </Row>
  );
}
