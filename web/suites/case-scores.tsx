import { Card } from "../observability/cards.tsx";
import { NumberReading, Reading, Readings } from "../scores/readings.tsx";
import { amount, score } from "../wording/measures.ts";
import { MEASURES } from "./measures.ts";
import type { CaseResult } from "./queries.ts";

export function CaseScores({ result }: { result: CaseResult }) {
  const { golden, retrieval } = result;
  return (
    <Card title="Other scores" aside={result.model ?? "Quoted"}>
      <Readings>
        <NumberReading label="Required values found" value={golden.expectedFactsFound} format={amount} />
        <NumberReading label="Sources cited" value={golden.sourcesCited} format={amount} />
        <NumberReading
          label="Figures that differ from the source"
          value={golden.numericMismatchCount}
          format={amount}
        />
        <NumberReading label="Claims with two sources" value={golden.multiSourceSupportRate} />
        <NumberReading label="Reciprocal rank" value={retrieval?.reciprocalRank ?? null} format={score} />
        {retrieval && (
          <Reading label="Missed sources">
            <span className="wrap-anywhere">{retrieval.missedSources.join(", ") || "None"}</span>
          </Reading>
        )}
        {[MEASURES.hallucinations, MEASURES.stability, MEASURES.drift, MEASURES.latency].map(
          ({ label, ofCase, format }) => (
            <NumberReading key={label} label={label} value={ofCase(result)} format={format} />
          ),
        )}
      </Readings>
    </Card>
  );
}
