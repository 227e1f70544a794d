import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { BookCheck, EyeOff, FilePlus } from "lucide-react";
import { use } from "react";
import { Card, Cards, Key } from "../observability/cards.tsx";
import { Button } from "../ui/button.tsx";
import { Pager } from "../ui/pager.tsx";
import { EmptyState, Pending } from "../ui/states.tsx";
import { amount } from "../wording/measures.ts";
import { countOf, timeAgo } from "../wording/quantities.ts";
import { GapsChart } from "./quality-charts.tsx";
import { type Gap, gapsQuery, reportQuery } from "./queries.ts";
import { QuestionMasking } from "./question-masking.tsx";
import { InScope, RepliesLink } from "./replies-link.tsx";
import { KINDS } from "./wording.ts";

export function GapsMode() {
  const scope = use(InScope);
  const { page } = useSearch({ from: "/app/admin/evals" });
  const navigate = useNavigate({ from: "/admin/evals" });
  const timeseries = useQuery(reportQuery(scope)).data?.timeseries;
  const query = useQuery(gapsQuery({ ...scope, page }));
  const list = query.data;
  if (!list || query.error) return <Pending query={query} />;
  const { gaps, questionCount, groupedCount } = list;
  if (questionCount === 0) {
    return (
      <EmptyState icon={BookCheck} title="No knowledge gaps in this period">
        Questions that get no answer, or a thumbs down, are grouped here by topic, so you know what to write next.
      </EmptyState>
    );
  }
  const largest = Math.max(...gaps.map(({ count }) => count));
  const hasGraphs = new Set(gaps.map(({ graph }) => graph)).size > 1;
  const keys = (
    <>
      <Key colour="var(--color-slate)">{KINDS.unanswered}</Key>
      <Key colour="var(--color-red)">{KINDS.thumbsDown}</Key>
    </>
  );
  return (
    <>
      <Cards>{timeseries && <GapsChart {...{ timeseries }} />}</Cards>
      <QuestionMasking {...list} />
      <Card title={`${countOf(list.total, "topic")} in ${countOf(groupedCount, "question")}`} aside={keys}>
        {groupedCount < questionCount && (
          <p className="mb-2 text-muted">
            Of {amount(questionCount)} in this period, these are the latest whose text is still kept.
          </p>
        )}
        <ol aria-label="Topics" className="-mx-2 divide-y">
          {gaps.map((gap) => (
            <GapRow key={gap.id} {...{ gap, largest, hasGraphs }} />
          ))}
        </ol>
        <Pager {...list} page={page} onTurn={(page) => navigate({ search: (others) => ({ ...others, page }) })} />
      </Card>
      <Button asChild>
        <Link to="/admin/ingest">
          <FilePlus /> Add a source
        </Link>
      </Button>
    </>
  );
}

function GapRow({ gap, largest, hasGraphs }: { gap: Gap; largest: number; hasGraphs: boolean }) {
  const { id, label, examples, graph, count, unanswered, thumbsDown, people, lastAt } = gap;
  const facts = [countOf(people, "person", "people"), `last asked ${timeAgo(Date.now() - lastAt)}`, hasGraphs && graph];
  const widthOf = (some: number) => ({ width: `${(some / largest) * 100}%` });
  return (
    <li className="relative flex flex-wrap gap-x-6 gap-y-2 px-2 py-3 hover:bg-hover">
      <div className="min-w-0 flex-1 basis-64">
        <RepliesLink gap={id} className="block truncate font-medium after:absolute after:inset-0">
          {label === null ? (
            <span className="flex items-center gap-1.5 font-normal text-muted">
              <EyeOff /> Masked topic
            </span>
          ) : (
            <bdi>{label}</bdi>
          )}
        </RepliesLink>
        {examples
          .filter((example) => example !== label)
          .map((example) => (
            <p key={example} className="mt-0.5 truncate text-muted">
              <q dir="auto">{example}</q>
            </p>
          ))}
        <p className="mt-1 text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <div className="@max-2xl:w-full w-72 space-y-1.5 tabular-nums">
        <p className="flex items-baseline justify-between gap-3">
          <span className="font-medium">{countOf(count, "question")}</span>
          <span className="text-muted text-xs">
            {amount(unanswered)} unanswered, {amount(thumbsDown)} down
          </span>
        </p>
        <div aria-hidden className="flex h-2 overflow-hidden rounded-full bg-hover">
          <div className="bg-slate" style={widthOf(count - thumbsDown)} />
          <div className="bg-red" style={widthOf(thumbsDown)} />
        </div>
      </div>
    </li>
  );
}
