import { Card } from "../observability/cards.tsx";
import { Measured, Meter, PassBadge, PassMark } from "../scores/marks.tsx";
import { NumberReading, Reading, Readings } from "../scores/readings.tsx";
import { Notice } from "../ui/notice.tsx";
import type { ReplyDetail } from "./queries.ts";

type Checks = NonNullable<ReplyDetail["deterministic"]>;

const CHECK_NAMES: Record<Checks["failedChecks"][number], string> = {
  format: "Valid format",
  citationCoverage: "Citation coverage",
  citationIntegrity: "Citation integrity",
  retrievalRelevance: "Retrieval relevance",
  overCiting: "Over-citing",
  piiLeak: "No personal data leaked",
  mustCite: "Cites a source",
  length: "Length",
  abstention: "Abstains without evidence",
  ownerCitation: "Owners are cited",
  deadlineCitation: "Dates are cited",
  retrievalRecall: "Retrieval recall",
};

const hundredths = (value: number) => value.toFixed(2);

export function ComponentsCard({ pack }: { pack: NonNullable<ReplyDetail["enterprise"]> }) {
  return (
    <Card title="Quality components" aside={<PassBadge passed={pack.overallPass} />}>
      <ul className="space-y-2.5">
        {pack.components.map(({ field, name, passesAt, score, pass }) => (
          <li key={field} className="space-y-1">
            <div className="flex items-center gap-2">
              <PassMark passed={pass} />
              <span className="min-w-0 flex-1">
                {name} <span className="whitespace-nowrap text-muted text-xs">{passesAt.replace(/^\d/, "= $&")}</span>
              </span>
              <span className="shrink-0 font-medium tabular-nums">
                <Measured value={score} format={hundredths} />
              </span>
            </div>
            <Meter share={score} colour={pass ? "bg-teal" : "bg-red"} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function ChecksCard({ checks }: { checks: Checks }) {
  const verdicts = [
    ["format", checks.formatValidRate === 1],
    ["piiLeak", !checks.piiLeakDetected],
    ["mustCite", checks.mustCitePass],
    ["length", checks.lengthPass],
    ["abstention", checks.abstentionPass],
    ["ownerCitation", checks.ownerCitationPass],
    ["deadlineCitation", checks.deadlineCitationPass],
    ["retrievalRecall", checks.retrievalRecallPass],
  ] as const;
  return (
    <Card title="Checks">
      {checks.failedChecks.length > 0 && (
        <Notice tone="caution" className="mb-2">
          Failed: {checks.failedChecks.map((name) => CHECK_NAMES[name]).join("; ")}
        </Notice>
      )}
      <Readings>
        {verdicts.map(([name, passed]) => (
          <Reading key={name} label={CHECK_NAMES[name]}>
            {passed === null ? (
              <span className="font-normal text-muted">Does not apply</span>
            ) : (
              <PassMark passed={passed} />
            )}
          </Reading>
        ))}
        <NumberReading label={CHECK_NAMES.retrievalRelevance} value={checks.retrievalRelevanceProxy} />
        <NumberReading label={CHECK_NAMES.overCiting} value={checks.overCitingRate} />
      </Readings>
    </Card>
  );
}
