import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CloudUpload, X } from "lucide-react";
import { useEffect, useState } from "react";
import { refreshSources } from "../backend/queries.ts";
import type { Job } from "../backend/shapes.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { FormError } from "../ui/notice.tsx";
import { Row, Rows, Section } from "../ui/page.tsx";
import { readPreference, savePreference } from "../ui/preferences.ts";
import { Progress } from "../ui/states.tsx";
import { JobRow } from "./job-row.tsx";
import { jobsQuery, worthShowing } from "./jobs.ts";
import { forgetUploads, isUnsent, type Upload, useUploads } from "./uploads.ts";

const SHOWN_AT_FIRST = 6;

export function Activity() {
  const { data: jobs = [], error } = useQuery(jobsQuery);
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

  const shown = worthShowing(jobs, new Set(uploads.map((upload) => upload.jobId))).filter(
    (job) => job.state !== "done" || job.updatedAt > clearedUntil,
  );
  const wentWell = (job: Job) => job.state === "done" && !job.result?.failed.length;
  const rowOf = (job: Job) => <JobRow key={job.id} job={job} />;
  const rows = [
    ...uploads.filter((upload) => !upload.jobId).map((upload) => <UploadRow key={upload.id} upload={upload} />),
    ...shown.filter((job) => !wentWell(job)).map(rowOf),
    ...shown.filter(wentWell).map(rowOf),
  ];
  if (rows.length === 0) return <FormError error={error} />;

  function clearFinished() {
    savePreference("jobs-cleared-until", lastFinish);
    setClearedUntil(lastFinish);
    forgetUploads((upload) => upload.error !== undefined);
  }
  const clear = shown.some((job) => job.state === "done") && (
    <Button variant="ghost" size="small" onClick={clearFinished}>
      Clear finished
    </Button>
  );

  return (
    <Section title="Activity" action={clear}>
      <Rows>{showsAll ? rows : rows.slice(0, SHOWN_AT_FIRST)}</Rows>
      {rows.length > SHOWN_AT_FIRST && (
        <Button variant="ghost" size="small" className="mt-2" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${rows.length}`}
        </Button>
      )}
    </Section>
  );
}

function UploadRow({ upload }: { upload: Upload }) {
  const { id, name, sent, error } = upload;
  if (isUnsent(upload)) {
    return (
      <Row lead={<CloudUpload />} title={name} detail={sent === undefined ? "Waiting to upload" : "Uploading"}>
        <div className="w-28">
          <Progress label={`Uploading ${name}`} share={sent ?? 0} />
        </div>
      </Row>
    );
  }
  return (
    <Row
      lead={<CircleAlert className="text-danger" />}
      title={name}
      detail={<span className="text-danger">{error}</span>}
    >
      <IconButton label={`Dismiss ${name}`} onClick={() => forgetUploads((other) => other.id === id)}>
        <X />
      </IconButton>
    </Row>
  );
}
