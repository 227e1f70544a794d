import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { ArrowRight, Pencil } from "lucide-react";
import { useMe } from "../backend/queries.ts";
import { Card, Cards, Figure, Figures, measured } from "../observability/cards.tsx";
import { Breadcrumb } from "../projects/trail.tsx";
import { Evidence, LabelledClaims } from "../scores/labelled-claims.tsx";
import { PassBadge } from "../scores/marks.tsx";
import { type Side, SideCard } from "../scores/side-by-side.tsx";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { Masking } from "../traces/masking.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { localTime } from "../wording/dates.ts";
import { percent } from "../wording/measures.ts";
import { titleAndLocation } from "../wording/places.ts";
import { CaseScores } from "./case-scores.tsx";
import { DeltasTable } from "./deltas-table.tsx";
import { Expectations } from "./expectations.tsx";
import { type ResultDetail, resultQuery, revealRun } from "./queries.ts";
import { ChangeBadge } from "./results-card.tsx";

type Answered = NonNullable<ResultDetail["baseline"]> | ResultDetail;

export function CasePage() {
  return useMe().role === "admin" ? <Case /> : <NotAllowedPage />;
}

function Case() {
  const { id } = useParams({ from: "/app/admin/eval-case/$id" });
  const query = useQuery(resultQuery(id));
  const result = query.data;
  const inSuite = { mode: "suites", suite: result?.run.suiteId } as const;
  const trail = (
    <Breadcrumb>
      <Link to="/admin/evals" search={inSuite}>
        {result?.run.suiteName ?? "Suites"}
      </Link>
      {result && (
        <Link to="/admin/evals" search={{ ...inSuite, run: result.run.id }}>
          Run of {localTime(result.run.createdAt)}
        </Link>
      )}
    </Breadcrumb>
  );
  const edit = result && (
    <Button asChild>
      <Link to="/admin/evals" search={{ ...inSuite, view: "cases", edit: result.case.id }}>
        <Pencil /> Edit case
      </Link>
    </Button>
  );
  return (
    <Page
      isWide
      title={result ? `Case ${result.case.id}` : "Case"}
      description={result?.case.question}
      trail={trail}
      action={edit}
    >
      <div className="@container space-y-3">{result ? <Result result={result} /> : <Pending query={query} />}</div>
    </Page>
  );
}

function Result({ result }: { result: ResultDetail }) {
  const { baseline, comparison, measures, text } = result;
  return (
    <>
      <Masking
        noun="run"
        isMasked={[result.visibility, baseline?.visibility].includes("masked")}
        reveals={result.reveals}
        onReveal={(reason) => revealRun(result.run.id, reason)}
      />
      <Verdict result={result} />
      <Figures>
        <Figure label="Required values" value={measured(measures.expectedFactsRate, percent)} />
        <Figure label="Recall@5" value={measured(measures.recallAtK, percent)} />
        <Figure label="Grounded claims" value={measured(measures.groundedClaimRate, percent)} />
        <Figure label="Overall score" value={measured(result.overallScore, percent)} />
      </Figures>
      <Cards>
        {baseline && (
          <SideCard
            title="Baseline answer"
            badge={<PassBadge passed={baseline.passed} />}
            side={sideOf(baseline, result)}
            otherAnswer={text?.answer}
            ownSource="Gone"
          />
        )}
        <SideCard
          title="Current answer"
          badge={<PassBadge passed={result.passed} />}
          side={sideOf(result, baseline)}
          otherAnswer={baseline?.text?.answer}
          ownSource="New"
        />
      </Cards>
      <Cards>
        {comparison && comparison.metrics.length > 0 && (
          <Card title="Against the baseline">
            <DeltasTable metrics={comparison.metrics} />
          </Card>
        )}
        <CaseScores result={result} />
      </Cards>
      {text && text.claims.length > 0 && <ClaimsCard {...text} />}
      {text && text.otherAnswers.length > 0 && (
        <Card title="Asked again, it answered">
          <ul className="divide-y whitespace-pre-wrap leading-6 *:py-2">
            {[...new Set(text.otherAnswers)].map((answer) => (
              <li key={answer} dir="auto">
                {answer}
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

function Verdict({ result }: { result: ResultDetail }) {
  const { passed, comparison, golden, degradedStages } = result;
  const hasMoved = comparison?.change === "regressed" || comparison?.change === "improved";
  const reasons = [...new Set([...(comparison?.reasons ?? []), ...golden.failures])];
  const title = hasMoved ? `Why it ${comparison.change}` : passed ? "It meets its expectations" : "Why it failed";
  const badges = (
    <span className="flex flex-wrap items-center gap-2">
      {typeof comparison?.baselinePassed === "boolean" && (
        <>
          Baseline <PassBadge passed={comparison.baselinePassed} /> <ArrowRight /> Current
        </>
      )}
      <PassBadge passed={passed} />
      <ChangeBadge {...result} />
    </span>
  );
  return (
    <Card title={title} aside={badges}>
      <ul className="mb-3 list-disc space-y-1 border-b ps-5 pb-3 marker:text-muted empty:hidden">
        {reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
      <Expectations of={result.case} />
      {degradedStages.length > 0 && (
        <Notice tone="caution" className="mt-3">
          These stages did not run: {degradedStages.join(", ")}.
        </Notice>
      )}
    </Card>
  );
}

function ClaimsCard({ claims, citations }: NonNullable<ResultDetail["text"]>) {
  const evidenceAt = (position: number) => {
    const citation = citations[position];
    return (
      citation && (
        <Evidence key={position} quote={citation.quote}>
          {titleAndLocation(citation)}
        </Evidence>
      )
    );
  };
  return (
    <Card title="Claims">
      <LabelledClaims
        claims={claims.map((claim) => ({ ...claim, evidence: [...new Set(claim.citations)].map(evidenceAt) }))}
      />
    </Card>
  );
}

function sideOf({ traceId, trust, visibility, text }: Answered, other: Answered | null): Side {
  const has = (passages: { sourceId: string }[], id: string) => passages.some(({ sourceId }) => sourceId === id);
  const titles = new Map(text?.retrieved.map(({ sourceId, title }) => [sourceId, title]));
  const sources = [...titles].map(([sourceId, title]) => ({
    sourceId,
    title,
    isCited: has(text?.citations ?? [], sourceId),
    // With nothing to compare it to, no source is marked.
    isInBoth: !other?.text || has(other.text.retrieved, sourceId),
  }));
  return { traceId, trust, visibility, answer: text?.answer ?? null, sources };
}
