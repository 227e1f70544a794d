import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useMe } from "../backend/queries.ts";
import { Card, Cards, Figures, measured, Nothing } from "../observability/cards.tsx";
import { RangePicker } from "../observability/range-picker.tsx";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { Choice, Select } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { Pager } from "../ui/pager.tsx";
import { Pending } from "../ui/states.tsx";
import { amount, cost } from "../wording/measures.ts";
import { countOf } from "../wording/quantities.ts";
import { ChatTable } from "./chat-table.tsx";
import { Averages, Kpi, Percentiles } from "./kpis.tsx";
import { NoReplies } from "./no-replies.tsx";
import { LatencyChart, OutcomesChart } from "./quality-charts.tsx";
import { chatsQuery, type QualityReport, reportQuery } from "./queries.ts";
import { QuestionMasking } from "./question-masking.tsx";
import { InScope } from "./replies-link.tsx";
import { modelName } from "./wording.ts";

export function ChatsPage() {
  return useMe().role === "admin" ? <Chats /> : <NotAllowedPage />;
}

function Chats() {
  const search = useSearch({ from: "/app/admin/chats" });
  const navigate = useNavigate({ from: "/admin/chats" });
  const change = (changes: typeof search) =>
    navigate({ search: { ...search, page: undefined, ...changes }, resetScroll: false });
  const { flagged, page, ...scope } = search;
  const [report, chats] = [useQuery(reportQuery(scope)), useQuery(chatsQuery(search))];
  const list = chats.data;
  const onlyFlagged = (
    <Choice
      label="Only flagged"
      checked={Boolean(flagged)}
      onChange={() => change({ flagged: flagged ? undefined : "true" })}
    />
  );

  return (
    <Page isWide title="Chats" description="How each conversation went, and which went worse than usual.">
      <search className="flex flex-wrap items-center gap-2">
        <Filter
          name="Environment"
          value={scope.environment}
          choices={list?.environments}
          onChange={(environment) => change({ environment })}
        />
        <Filter
          name="Model"
          value={scope.model}
          choices={list?.models}
          word={modelName}
          onChange={(model) => change({ model })}
        />
        <div className="ml-auto">
          <RangePicker range={scope.range} onChange={(range) => change({ range })} />
        </div>
      </search>
      {!list || !report.data || chats.error || report.error ? (
        <Pending query={report.error ? report : chats} />
      ) : list.chatCount === 0 ? (
        <NoReplies />
      ) : (
        <div className="@container space-y-3">
          <InScope value={scope}>
            <Summary report={report.data} chatCount={list.chatCount} />
          </InScope>
          <QuestionMasking {...list} />
          <Card title={countOf(list.total, flagged ? "flagged chat" : "chat")} aside={onlyFlagged}>
            {list.total === 0 ? (
              <Nothing>No chat went clearly worse than usual.</Nothing>
            ) : (
              <ChatTable rows={list.chats} />
            )}
            <Pager {...list} page={page} onTurn={(page) => change({ page })} />
          </Card>
        </div>
      )}
    </Page>
  );
}

interface FilterProps {
  name: string;
  value: string | undefined;
  choices: string[] | undefined;
  word?(choice: string): string;
  onChange(value: string): void;
}

function Filter({ name, value, choices = [], word = String, onChange }: FilterProps) {
  return (
    <Select
      aria-label={name}
      className="max-w-56"
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">Any {name.toLowerCase()}</option>
      {[...new Set(value ? [...choices, value] : choices)].map((choice) => (
        <option key={choice} value={choice}>
          {word(choice)}
        </option>
      ))}
    </Select>
  );
}

function Summary({ report, chatCount }: { report: QualityReport; chatCount: number }) {
  const { timeseries, tokensP95 } = report;
  return (
    <>
      <Cards>
        <OutcomesChart {...{ timeseries }} />
        <LatencyChart {...{ timeseries }} />
      </Cards>
      <Figures columns={5}>
        <Kpi label="Replies" value={amount(report.replyCount)} hint={`In ${countOf(chatCount, "chat")}`} />
        <Percentiles measure="latencyMs" p50={report.totalP50} p95={report.totalP95} />
        <Percentiles measure="ttftMs" p95={report.ttftP95} />
        <Kpi
          label="Tokens per reply"
          measure="tokens"
          value={measured(report.tokensAvg, amount)}
          hint={tokensP95 === null ? undefined : `P95: ${amount(tokensP95)}`}
        />
        <Kpi label="Total cost" measure="costUsd" value={cost(report)} />
      </Figures>
      <Figures>
        <Averages
          report={report}
          names={["successRate", "avgUnsupportedClaimRate", "citationIntegrityRate", "toolFailureRate"]}
        />
        <Averages
          report={report}
          names={["overallPassRate", "citationUiReadinessRate", "hallucinationAvoidanceRate", "stabilityPassRate"]}
        />
      </Figures>
    </>
  );
}
