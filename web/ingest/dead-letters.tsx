import { useMutation } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { api } from "../backend/client.ts";
import type { Job } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { Row } from "../ui/page.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { ProblemsRow } from "./file-problems.tsx";
import { refreshJobs } from "./jobs.ts";

/** More than these share one row. */
const MOST_WITH_OWN_ROWS = 5;

const causeOf = ({ title, error }: Job) =>
  error?.startsWith(`${title}: `) ? error.slice(title.length + 2) : (error ?? "");

export function DeadLetters({ jobs }: { jobs: Job[] }) {
  if (jobs.length > MOST_WITH_OWN_ROWS) {
    const problems = jobs.map((job) => ({ name: job.title, outcome: "failed" as const, reason: causeOf(job) }));
    return (
      <ProblemsRow title="Not added" problems={problems}>
        <Remedies jobs={jobs} />
      </ProblemsRow>
    );
  }
  return jobs.map((job) => (
    <Row
      key={job.id}
      lead={<CircleAlert className="text-danger" />}
      title={job.title}
      detail={<span className="text-danger">Failed: {causeOf(job)}</span>}
    >
      <Remedies jobs={[job]} />
    </Row>
  ));
}

function Remedies({ jobs }: { jobs: Job[] }) {
  const forEachJob = (send: (request: { param: { id: string } }) => Promise<unknown>) => ({
    async mutationFn() {
      for (const { id } of jobs) await send({ param: { id } });
    },
    onSettled: refreshJobs,
    onError: toastFailure,
  });
  const retry = useMutation(forEachJob((request) => api.jobs[":id"].retry.$post(request)));
  const discard = useMutation(forEachJob((request) => api.jobs[":id"].$delete(request)));
  const all = jobs.length > 1 ? " all" : "";
  return (
    <>
      <Button size="small" busy={retry.isPending} onClick={() => retry.mutate()}>
        Retry{all}
      </Button>
      <Button size="small" variant="ghost" busy={discard.isPending} onClick={() => discard.mutate()}>
        Discard{all}
      </Button>
    </>
  );
}
