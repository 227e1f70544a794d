import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { Card, Nothing } from "../observability/cards.tsx";
import { Measured, PassMark } from "../scores/marks.tsx";
import { type Column, ROW_LINK, Table } from "../scores/table.tsx";
import { usePaged } from "../scores/use-paged.tsx";
import { Badge } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { MEASURES, type MeasureName, worstFirst } from "./measures.ts";
import type { CaseResult } from "./queries.ts";

const USUAL: MeasureName[] = ["expectedFactsRate", "recallAtK", "groundedClaimRate", "latency"];
const CHANGE_TONES = { regressed: "danger", improved: "good", new: "info", edited: "neutral" } as const;

function CaseCell({ result, note }: { result: CaseResult; note: string | undefined }) {
  return (
    <div className="flex items-start gap-2.5 *:first:mt-0.5">
      <PassMark passed={result.passed} />
      <div className="min-w-0">
        <Link to="/admin/eval-case/$id" params={{ id: result.id }} className={`${ROW_LINK} line-clamp-2`}>
          {result.case.question}
        </Link>
        <p className="line-clamp-2 text-muted text-xs">{[result.case.id, note].filter(Boolean).join(" · ")}</p>
      </div>
    </div>
  );
}

export function ChangeBadge({ comparison }: CaseResult) {
  if (!comparison || comparison.change === "unchanged") return null;
  return (
    <Badge tone={CHANGE_TONES[comparison.change]} className="capitalize">
      {comparison.change} {comparison.severity}
    </Badge>
  );
}

export function ChangedCases({ results, change }: { results: CaseResult[]; change: "regressed" | "improved" }) {
  const changed = results.filter(({ comparison }) => comparison?.change === change);
  const { shown, pager } = usePaged(changed, 10);
  const title = change === "regressed" ? "Regressed" : "Improved";
  const columns: Column<CaseResult>[] = [
    { name: "Case", cell: (result) => <CaseCell result={result} note={result.comparison?.reasons.join(" ")} /> },
    { name: "Change", cell: ChangeBadge },
  ];
  return (
    <Card title={title} aside={changed.length || undefined}>
      {changed.length === 0 ? (
        <p className="text-muted">No case has {change}.</p>
      ) : (
        <Table label={title} rows={shown} columns={columns} />
      )}
      {pager}
    </Card>
  );
}

/** With `by`, the cases that lower that figure come first. */
export function ResultsCard({ results, by }: { results: CaseResult[]; by: MeasureName | undefined }) {
  const [scope, setScope] = useState<"all" | "failed">("all");
  const failed = results.filter(({ passed }) => !passed);
  const chosen = scope === "all" ? results : failed;
  const { shown, pager } = usePaged(by ? worstFirst(chosen, MEASURES[by]) : chosen, 50);
  const names = by && !USUAL.includes(by) ? [by, ...USUAL.slice(0, -1)] : USUAL;
  const columns: Column<CaseResult>[] = [
    { name: "Case", cell: (result) => <CaseCell result={result} note={result.golden.failures.join(" ")} /> },
    ...(results.some(({ comparison }) => comparison) ? [{ name: "Change", isMinor: true, cell: ChangeBadge }] : []),
    ...names.map((name) => ({
      name: MEASURES[name].label,
      isMinor: name !== by,
      cell: (result: CaseResult) => <Measured value={MEASURES[name].ofCase(result)} format={MEASURES[name].format} />,
    })),
  ];
  const options = [
    { value: "all", label: `All ${results.length}` },
    { value: "failed", label: `Failed ${failed.length}` },
  ] as const;
  return (
    <div id="results">
      <Card
        title={by ? `Results, worst first by ${MEASURES[by].label}` : "Results"}
        aside={<Segmented label="Results shown" options={options} value={scope} onChange={setScope} />}
      >
        {chosen.length === 0 ? (
          <Nothing>{results.length === 0 ? "No case has been answered." : "No case has failed."}</Nothing>
        ) : (
          <Table label="Results" rows={shown} columns={columns} />
        )}
        {pager}
      </Card>
    </div>
  );
}
