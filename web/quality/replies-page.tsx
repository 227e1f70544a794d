import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { SearchX, X } from "lucide-react";
import { useMe } from "../backend/queries.ts";
import { Card } from "../observability/cards.tsx";
import { RangePicker } from "../observability/range-picker.tsx";
import { Breadcrumb } from "../projects/trail.tsx";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { Pager } from "../ui/pager.tsx";
import { EmptyState, Pending } from "../ui/states.tsx";
import { countOf } from "../wording/quantities.ts";
import { repliesQuery } from "./queries.ts";
import { QuestionMasking } from "./question-masking.tsx";
import { ReplyTable } from "./reply-table.tsx";
import { KINDS, MEASURES, modelName } from "./wording.ts";

const toTheMinute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function RepliesPage() {
  return useMe().role === "admin" ? <Replies /> : <NotAllowedPage />;
}

function Replies() {
  const search = useSearch({ from: "/app/admin/replies" });
  const navigate = useNavigate({ from: "/admin/replies" });
  const { range, kind, measure, gap, environment, model, from, until, page } = search;
  const change = (changes: typeof search) => navigate({ search: { ...search, page: undefined, ...changes } });
  const query = useQuery(repliesQuery(search));
  const list = query.error ? undefined : query.data;

  const anyTime = { from: undefined, until: undefined };
  const filters = [
    kind && { label: KINDS[kind], without: { kind: undefined } },
    measure && { label: MEASURES[measure].label, without: { measure: undefined } },
    gap && { label: "One knowledge gap", without: { gap: undefined } },
    environment && { label: `Environment: ${environment}`, without: { environment: undefined } },
    model && { label: `Model: ${modelName(model)}`, without: { model: undefined } },
    from && {
      label: toTheMinute.formatRange(Date.parse(from), until ? Date.parse(until) : Date.now()),
      without: anyTime,
    },
  ].flatMap((filter) => filter || []);
  const trail = (
    <Breadcrumb>
      <Link to="/admin/evals" search={{ range, mode: gap ? "gaps" : undefined }}>
        {gap ? "Knowledge gaps" : "Evaluation"}
      </Link>
    </Breadcrumb>
  );
  return (
    <Page isWide title="Replies" trail={trail}>
      <search className="flex flex-wrap items-center gap-2">
        {filters.map(({ label, without }) => (
          <Button key={label} className="max-w-full" title="Remove this filter" onClick={() => change(without)}>
            <span className="truncate">{label}</span> <X />
          </Button>
        ))}
        <div className="ml-auto">
          <RangePicker range={range} onChange={(range) => change({ range, ...anyTime })} />
        </div>
      </search>
      {!list && <Pending query={query} />}
      {list?.total === 0 && (
        <EmptyState icon={SearchX} title="No replies match">
          Remove a filter, or choose a longer period.
        </EmptyState>
      )}
      {list && list.total > 0 && (
        <>
          <QuestionMasking {...list} />
          <Card
            title={countOf(list.total, "reply", "replies")}
            aside={measure || kind === "worst" ? "Worst first" : "Newest first"}
          >
            <ReplyTable label="Replies" rows={list.replies} measure={query.isPlaceholderData ? undefined : measure} />
            <Pager {...list} page={page} onTurn={(page) => change({ page })} />
          </Card>
        </>
      )}
    </Page>
  );
}
