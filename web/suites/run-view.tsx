import { useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Card, Figure, Figures, measured } from "../observability/cards.tsx";
import { Pending } from "../ui/states.tsx";
import { countOf } from "../wording/quantities.ts";
import { DeltaChange, DeltasTable } from "./deltas-table.tsx";
import { RunStatus } from "./gate-card.tsx";
import { isMeasureName, MEASURES, type MeasureName } from "./measures.ts";
import { type CaseResult, type Delta, type Run, type RunComparison, type RunFigures, runQuery } from "./queries.ts";
import { ChangedCases, ResultsCard } from "./results-card.tsx";
import { Trends } from "./trends.tsx";

/** Each has a hint, for when there is no change to show. */
const HEADLINES = [
  ["successRate", "Cases that passed"],
  ["citationIntegrity", "Quotes that match their source"],
  ["recallAtK", "Expected sources in the first 5"],
  ["groundedClaimRate", "Borne out by their evidence"],
  ["hallucinations", "Claims without support"],
  ["stability", "The same when asked again"],
  ["drift", "Of the baseline's first 5"],
  ["latency", "Median"],
] as const;

export function RunView({ runId, runs }: { runId: string; runs: Run[] }) {
  const { by } = useSearch({ from: "/app/admin/evals" });
  const query = useQuery(runQuery(runId));
  const run = query.data;
  if (!run) return <Pending query={query} />;
  return (
    <>
      <RunStatus run={run} />
      {run.figures && <Headlines figures={run.figures} metrics={run.comparison?.metrics ?? []} />}
      {run.figures && <Trends runs={runs} shown={run} />}
      {run.comparison && <AgainstBaseline comparison={run.comparison} results={run.results} />}
      <ResultsCard key={by} results={run.results} by={isMeasureName(by) ? by : undefined} />
    </>
  );
}

/** Leads to the cases, ordered by how much each lowers the figure. */
function MeasureLink({ name, children }: { name: MeasureName; children: ReactNode }) {
  return (
    <Link
      from="/admin/evals"
      search={(others) => ({ ...others, by: name })}
      hash="results"
      className="after:absolute after:inset-0"
    >
      {children}
    </Link>
  );
}

function Headlines({ figures, metrics }: { figures: RunFigures; metrics: Delta[] }) {
  return (
    <Figures>
      {HEADLINES.map(([name, meaning]) => {
        const { label, ofRun, format } = MEASURES[name];
        const metric = metrics.find((one) => one.name === name && one.delta !== null);
        return (
          <Figure
            key={name}
            label={<MeasureLink name={name}>{label}</MeasureLink>}
            value={measured(ofRun(figures), format)}
            hint={
              metric ? (
                <>
                  <DeltaChange {...metric} /> against the baseline
                </>
              ) : (
                meaning
              )
            }
          />
        );
      })}
    </Figures>
  );
}

function AgainstBaseline({ comparison, results }: { comparison: RunComparison; results: CaseResult[] }) {
  const { metrics, comparedCases, removedCases } = comparison;
  const linkTo = ({ name, label }: Delta) => (
    <MeasureLink name={name === "costPerSuccess" ? "costUsd" : name}>{label}</MeasureLink>
  );
  return (
    <div className="grid @4xl:grid-cols-2 grid-cols-1 items-start gap-3">
      <Card title="Against the baseline" aside={`Over the ${countOf(comparedCases, "case")} in both`}>
        <DeltasTable metrics={metrics} nameOf={linkTo} />
        {removedCases.length > 0 && (
          <p className="mt-2 line-clamp-2 text-muted text-xs">No longer in the suite: {removedCases.join(", ")}</p>
        )}
      </Card>
      <div className="space-y-3">
        <ChangedCases results={results} change="regressed" />
        <ChangedCases results={results} change="improved" />
      </div>
    </div>
  );
}
