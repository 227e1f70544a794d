import { Link } from "@tanstack/react-router";
import type { Report } from "../backend/shapes.ts";
import { OWN_PROJECT } from "../backend/trace-queries.ts";
import { Pending } from "../ui/states.tsx";
import { amount, cost, duration, percent } from "../wording/measures.ts";
import { countOf } from "../wording/quantities.ts";
import { Card, Cards, Figure, Figures, Key, measured, Nothing } from "./cards.tsx";
import { CountChart, MeasureChart } from "./charts.tsx";
import { type Period, useReport } from "./use-report.ts";

export function ChatReport(period: Period) {
  const query = useReport("chat", period);
  const report = query.data;
  if (!report || query.error) return <Pending query={query} />;
  const hours = report.timeseries;
  return (
    <>
      <Figures>
        <Figure label="Questions" value={amount(report.requestCount)} />
        <Figure label="Conversations" value={amount(report.totalConversations)} />
        <Figure label="Active users" value={amount(report.activeUsers)} />
        <Figure label="Success rate" value={measured(report.successRate, percent)} />
        <Figure label="Average response" value={measured(report.avgResponseTime, duration)} />
        <Figure label="95th percentile" value={measured(report.p95DurationMs, duration)} />
        <Figure
          label="Tokens"
          value={amount(report.tokenUsage)}
          hint={`Per question: ${measured(report.avgTokensPerChat, amount) ?? "not measured"}`}
        />

        <Figure label="Cost" value={cost(report)} />
      </Figures>
      <Cards>
        <CountChart title="Questions" hours={hours} series={{ requests: "Questions", errors: "Errors" }} />
        <MeasureChart
          title="Average response"
          hours={hours}
          series={{ avgResponseTime: "Average" }}
          format={duration}
        />
        <LatencySplit {...report.latencySplit} />
        <TopErrors errors={report.topErrors} />
        <CountChart title="Tokens" hours={hours} series={{ tokens: "Tokens" }} />
      </Cards>
    </>
  );
}

function LatencySplit({ retrievalMs, generationMs, otherMs }: Report<"chat">["latencySplit"]) {
  const stages = [
    { label: "Retrieval", ms: retrievalMs, colour: "var(--color-teal)" },
    { label: "Generation", ms: generationMs, colour: "var(--color-violet)" },
    { label: "Other", ms: otherMs, colour: "var(--color-slate)" },
  ].flatMap(({ ms, ...stage }) => (ms === null ? [] : { ...stage, ms: Math.max(0, ms) }));
  const total = stages.reduce((sum, { ms }) => sum + ms, 0);
  return (
    <Card title="Latency split" aside="Of an average reply">
      {total === 0 ? (
        <Nothing>Not measured in this period.</Nothing>
      ) : (
        <>
          <div className="flex h-3 gap-0.5 overflow-hidden rounded-full">
            {stages.map(({ label, ms, colour }) => (
              <div key={label} style={{ width: `${(ms / total) * 100}%`, background: colour }} />
            ))}
          </div>
          <dl className="mt-4 space-y-2 tabular-nums">
            {stages.map(({ label, ms, colour }) => (
              <div key={label} className="flex">
                <dt className="flex-1">
                  <Key colour={colour}>{label}</Key>
                </dt>
                <dd className="font-medium">{duration(ms)}</dd>
                <dd className="w-14 text-right text-muted">{Math.round((ms / total) * 100)}%</dd>
              </div>
            ))}
          </dl>
        </>
      )}
    </Card>
  );
}

function TopErrors({ errors }: { errors: Report<"chat">["topErrors"] }) {
  return (
    <Card title="Top errors" aside={errors.length > 0 && "Each opens its latest trace"}>
      {errors.length === 0 ? (
        <Nothing>No errors in this period.</Nothing>
      ) : (
        <ul className="-mx-2">
          {errors.map(({ error, count, traceId }) => (
            <li key={error}>
              <Link
                to="/traces/$projectId/$traceId"
                params={{ projectId: OWN_PROJECT, traceId }}
                className="flex justify-between gap-3 rounded-lg px-2 py-1.5 hover:bg-hover"
              >
                <span className="truncate font-medium text-accent">{error}</span>
                <span className="shrink-0 text-muted tabular-nums">{countOf(count, "time")}</span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
