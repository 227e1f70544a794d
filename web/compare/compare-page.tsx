import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { ArrowLeftRight, ChevronDown, ChevronUp } from "lucide-react";
import { useMemo } from "react";
import type { Comparison } from "../backend/shapes.ts";
import { comparisonQuery } from "../backend/trace-queries.ts";
import { Trail } from "../projects/trail.tsx";
import { useDraft } from "../shell/use-draft.ts";
import { IconButton } from "../ui/button.tsx";
import { useTitle } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { VirtualRows } from "../ui/virtual-rows.tsx";
import { nextOf } from "../waterfall/outline.ts";
import { countOf } from "../wording/quantities.ts";
import { PairDetails } from "./pair-details.tsx";
import { differencesOf, PairRow } from "./pair-row.tsx";
import { RunSummary } from "./run-summary.tsx";

const PATH = "/traces/$projectId/$traceId/compare/$otherId";

export function ComparePage() {
  const params = useParams({ from: `/app${PATH}` });
  const query = useQuery(comparisonQuery(params));
  useTitle("Compare runs");
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="px-4 pt-3">
        <Trail projectId={params.projectId} />
      </div>
      {query.data ? (
        <Runs key={params.traceId + params.otherId} projectId={params.projectId} comparison={query.data} />
      ) : (
        <Pending query={query} className="p-4" />
      )}
    </div>
  );
}

function Runs({ projectId, comparison }: { projectId: string; comparison: Comparison }) {
  const { left, right } = comparison;
  const rows = useMemo(() => comparison.rows.map((pair, index) => ({ ...pair, index })), [comparison]);
  const differing = useMemo(() => rows.filter((pair) => differencesOf(pair).length > 0), [rows]);
  const { row } = useSearch({ from: `/app${PATH}` });
  const navigate = useNavigate({ from: PATH });
  const save = (row: number) => navigate({ search: { row }, replace: true, resetScroll: false });
  const shown = rows[row ?? -1] ?? differing[0] ?? rows[0];
  const [selected, select] = useDraft(shown?.index ?? 0, save);
  const step = (direction: 1 | -1) => select(nextOf(differing, selected, direction)?.index ?? selected);

  return (
    <>
      <header className="flex flex-wrap items-center gap-1 px-4 pb-2">
        <h1 className="basis-full sm:flex-1 font-semibold text-xl tracking-tight">Compare runs</h1>
        <p className="pr-1 text-muted max-sm:flex-1">
          {differing.length > 0
            ? `${countOf(differing.length, "span differs", "spans differ")}`
            : "No differences found"}
        </p>
        <IconButton label="Previous difference" disabled={differing.length === 0} onClick={() => step(-1)}>
          <ChevronUp />
        </IconButton>
        <IconButton label="Next difference" disabled={differing.length === 0} onClick={() => step(1)}>
          <ChevronDown />
        </IconButton>
        <IconButton asChild label="Swap sides">
          <Link to={PATH} params={{ projectId, traceId: right.traceId, otherId: left.traceId }} replace>
            <ArrowLeftRight />
          </Link>
        </IconButton>
      </header>
      <div className="grid shrink-0 grid-cols-2 divide-x overflow-hidden border-y bg-sunken [scrollbar-gutter:stable]">
        <RunSummary side="A" projectId={projectId} run={left} />
        <RunSummary side="B" projectId={projectId} run={right} baseline={left} />
      </div>
      <div className="@container flex max-h-[32dvh] shrink-0 flex-col border-b">
        <VirtualRows
          role="listbox"
          label="Spans of both runs"
          items={rows}
          rowHeight={32}
          selected={selected}
          onMove={({ index }) => select(index)}
          onOpen={({ index }) => {
            select(index);
            void save(index);
          }}
          ariaOf={({ index }) => ({ "aria-posinset": index + 1, "aria-setsize": rows.length })}
        >
          {(pair) => <PairRow pair={pair} />}
        </VirtualRows>
      </div>
      {shown && (
        <PairDetails
          key={shown.index}
          projectId={projectId}
          pair={shown}
          leftId={left.traceId}
          rightId={right.traceId}
        />
      )}
    </>
  );
}
