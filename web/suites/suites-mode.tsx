import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Download, FlaskConical, Trash2 } from "lucide-react";
import { useState } from "react";
import { queryClient } from "../backend/queries.ts";
import { useTabGraph } from "../backend/tab-graph.ts";
import { IconButton } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { Select } from "../ui/fields.tsx";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { EmptyState, Pending } from "../ui/states.tsx";
import { CaseList } from "./case-list.tsx";
import { History } from "./history.tsx";
import { type Suite, suiteApi, suiteQuery, suitesQuery } from "./queries.ts";
import { RunControls } from "./run-controls.tsx";
import { RunView } from "./run-view.tsx";
import { ExampleSuite, UploadButton } from "./upload-dialog.tsx";

export function SuitesMode() {
  const search = useSearch({ from: "/app/admin/evals" });
  const navigate = useNavigate({ from: "/admin/evals" });
  const graph = useTabGraph();
  const list = useQuery(suitesQuery);
  const suites = list.data ?? [];
  const chosen =
    suites.find(({ id }) => id === search.suite) ?? suites.find((suite) => suite.graph === graph) ?? suites[0];
  const query = useQuery({ ...suiteQuery(chosen?.id ?? ""), enabled: chosen !== undefined });
  if (!list.data) return <Pending query={list} />;
  if (!chosen) return <NoSuites />;

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Select
          aria-label="Suite"
          className="max-w-72 truncate font-medium"
          value={chosen.id}
          onChange={({ target }) => navigate({ search: { mode: "suites", suite: target.value } })}
        >
          {suites.map((suite) => (
            <option key={suite.id} value={suite.id}>
              {suite.name}
              {suite.isFromFile && " (file)"}
              {suite.graph !== graph && `, in ${suite.graph}`}
            </option>
          ))}
        </Select>
        <UploadButton />
        <div className="me-auto flex">
          <IconButton asChild label="Download suite">
            <a download href={suiteApi.download.$path({ param: { id: chosen.id } })}>
              <Download />
            </a>
          </IconButton>
          <DeleteButton {...chosen} />
        </div>
        {query.data && <RunControls key={chosen.id} suite={query.data} />}
      </div>
      {query.data ? <SuiteView suite={query.data} /> : <Pending query={query} />}
    </>
  );
}

function NoSuites() {
  return (
    <div className="rounded-2xl border border-dashed px-4 pb-10">
      <EmptyState icon={FlaskConical} title="No suites yet" action={<UploadButton variant="primary" />}>
        A suite is a list of questions, with what each answer must state and cite. Run it after a change, to see what
        got worse. Upload a file like this one, or open any reply and make it a case.
      </EmptyState>
      <div className="mx-auto -mt-6 max-w-md">
        <ExampleSuite />
      </div>
    </div>
  );
}

function SuiteView({ suite }: { suite: Suite }) {
  const search = useSearch({ from: "/app/admin/evals" });
  const navigate = useNavigate({ from: "/admin/evals" });
  const { view = "results", run = suite.lastRun?.id } = search;
  if (!run) {
    return (
      <>
        <Notice tone="info">This suite has not been run. Its first run is the baseline for the next.</Notice>
        <CaseList suite={suite} />
      </>
    );
  }
  const views = [
    { value: "results", label: "Results" },
    { value: "history", label: "History" },
    { value: "cases", label: "Cases" },
  ] as const;
  return (
    <>
      <div>
        <Segmented
          label="View"
          options={views}
          value={view}
          onChange={(view) => navigate({ search: { ...search, view } })}
        />
      </div>
      {view === "results" && <RunView runId={run} runs={suite.runs} />}
      {view === "history" && <History runs={suite.runs} />}
      {view === "cases" && <CaseList suite={suite} />}
    </>
  );
}

function DeleteButton({ id, name }: Pick<Suite, "id" | "name">) {
  const navigate = useNavigate({ from: "/admin/evals" });
  const [isAsking, setAsking] = useState(false);
  async function remove() {
    await suiteApi.$delete({ param: { id } });
    await navigate({ search: { mode: "suites" }, replace: true });
    await queryClient.invalidateQueries(suitesQuery);
  }
  return (
    <>
      <IconButton label="Delete suite" onClick={() => setAsking(true)}>
        <Trash2 />
      </IconButton>
      {isAsking && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          description="Its cases and all its runs are deleted. This cannot be undone."
          action="Delete"
          onConfirm={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
