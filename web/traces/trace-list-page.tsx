import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { ChartNoAxesGantt, ChevronRight, ChevronsLeft, SearchX, Settings } from "lucide-react";
import { useRef, useState } from "react";
import { bodyOf } from "../backend/client.ts";
import type { Project, TraceSummary } from "../backend/shapes.ts";
import { projectApi, projectQuery, REFRESH_MS } from "../backend/trace-queries.ts";
import { describeProject } from "../projects/describe-project.ts";
import { FirstTrace } from "../projects/first-trace.tsx";
import { Trail } from "../projects/trail.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState, Pending } from "../ui/states.tsx";
import { CompareBar } from "./compare-bar.tsx";
import { RANGES, TraceFilters } from "./trace-filters.tsx";
import { TraceTable } from "./trace-table.tsx";

export function TraceListPage() {
  const { projectId } = useParams({ from: "/app/traces/$projectId" });
  const query = useQuery(projectQuery(projectId));
  const project = query.data;
  if (!project) return <Pending query={query} className="p-10" />;

  const settings = project.mayManage && (
    <Button asChild>
      <Link to="/traces/$projectId/settings" params={{ projectId }}>
        <Settings /> Settings
      </Link>
    </Button>
  );
  return (
    <Page isWide title={project.name} description={describeProject(project)} trail={<Trail />} action={settings}>
      <Traces key={projectId} project={project} />
    </Page>
  );
}

function Traces({ project }: { project: Project }) {
  const projectId = project.id;
  const filter = useSearch({ from: "/app/traces/$projectId" });
  const navigate = useNavigate({ from: "/traces/$projectId" });
  const [picked, setPicked] = useState<TraceSummary[]>([]);
  const top = useRef<HTMLDivElement>(null);
  const query = useQuery({
    queryKey: ["trace", "list", projectId, filter],
    async queryFn({ signal }) {
      const { q: text, session: sessionId, user: userId, environment, errors, cursor, range } = filter;
      const from = range && String(Date.now() - RANGES[range].hours * 3_600_000);
      const query = { text, sessionId, userId, environment, errors, cursor, from };
      const list = await bodyOf(projectApi.traces.$get({ param: { projectId }, query }, { init: { signal } }));
      return { ...list, isFiltered: Object.values(query).some(Boolean) };
    },
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
  const { data, error, isPlaceholderData } = query;

  if (data?.traces.length === 0 && !data.isFiltered) {
    if (project.mayManage) return <FirstTrace project={project} />;
    return (
      <EmptyState icon={ChartNoAxesGantt} title="No traces yet">
        They appear here as they arrive.
      </EmptyState>
    );
  }

  function turnTo(cursor: string | undefined) {
    void navigate({ search: { ...filter, cursor } });
    top.current?.scrollIntoView({ block: "nearest" });
  }
  const clear = <Button onClick={() => navigate({ search: {} })}>Clear filters</Button>;
  return (
    <>
      <div ref={top}>
        <TraceFilters environments={data?.environments ?? []} />
      </div>
      {!data && <Pending query={query} />}
      {data && error && <Notice tone="caution">This list is not up to date. {error.message}</Notice>}
      {data?.traces.length === 0 && (
        <EmptyState icon={SearchX} title="No traces match" action={clear}>
          The search covers names, sessions, users, services and ids, but not inputs or outputs.
        </EmptyState>
      )}
      {data && data.traces.length > 0 && (
        <TraceTable {...{ projectId, picked }} traces={data.traces} onPick={setPicked} />
      )}
      {(filter.cursor || data?.next) && (
        <nav aria-label="Pages" className="flex justify-end gap-2">
          <Button size="small" disabled={!filter.cursor} onClick={() => turnTo(undefined)}>
            <ChevronsLeft /> Newest
          </Button>
          <Button
            size="small"
            disabled={!data?.next || isPlaceholderData}
            onClick={() => turnTo(data?.next ?? undefined)}
          >
            Older <ChevronRight />
          </Button>
        </nav>
      )}
      {picked.length > 0 && <CompareBar {...{ projectId, picked }} onClear={() => setPicked([])} />}
    </>
  );
}
