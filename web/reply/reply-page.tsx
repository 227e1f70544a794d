import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { RotateCw } from "lucide-react";
import { bodyOf } from "../backend/client.ts";
import { useMe } from "../backend/queries.ts";
import { refreshTraces } from "../backend/trace-queries.ts";
import { TrustBadge } from "../chat/trust-badge.tsx";
import { Figure, Figures, measured } from "../observability/cards.tsx";
import { Breadcrumb } from "../projects/trail.tsx";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { Masking } from "../traces/masking.tsx";
import { Button } from "../ui/button.tsx";
import { Fact, Facts } from "../ui/facts.tsx";
import { Badge, FormError } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { WithSourcePanel } from "../viewer/with-source-panel.tsx";
import { localTime } from "../wording/dates.ts";
import { amount, dollars, duration, percent } from "../wording/measures.ts";
import { AddToSuite } from "./add-to-suite.tsx";
import { ClaimsCard, JudgeCard } from "./claim-cards.tsx";
import { ExchangeCard } from "./exchange-card.tsx";
import { type ReplyDetail, replyApi, replyQuery } from "./queries.ts";
import { ReplayView } from "./replay-view.tsx";
import { ChecksCard, ComponentsCard } from "./score-cards.tsx";
import { CitationsCard, RetrievalCard } from "./source-cards.tsx";
import { SpansCard, ToolsCard } from "./work-cards.tsx";

export function ReplyPage() {
  const { id } = useParams({ from: "/app/admin/reply/$id" });
  if (useMe().role !== "admin") return <NotAllowedPage />;
  return (
    <WithSourcePanel overlaps>
      <Reply key={id} id={id} />
    </WithSourcePanel>
  );
}

function Reply({ id }: { id: string }) {
  const query = useQuery(replyQuery(id));
  const replay = useMutation({ mutationFn: () => bodyOf(replyApi.replay.$post({ param: { id } })) });
  const detail = query.data;

  async function reveal(reason: string) {
    await replyApi.reveal.$post({ param: { id }, json: { reason } });
    // A replay is not stored, so one that came masked has to be made again.
    if (replay.data) replay.mutate();
    await refreshTraces();
  }
  const trail = (
    <Breadcrumb>
      <Link to="/admin/chats">Chats</Link>
      {detail && (
        <Link to="/admin/chats/$id" params={{ id: detail.conversationId }}>
          Conversation
        </Link>
      )}
    </Breadcrumb>
  );
  return (
    <Page isWide title="Reply" trail={trail}>
      {detail ? (
        <div className="@container -mt-3 space-y-4">
          <div className="flex flex-wrap items-center gap-2">
            <Verdicts detail={detail} />
            {!detail.isErased && (
              <div className="ml-auto flex flex-wrap gap-2">
                <Button busy={replay.isPending} onClick={() => replay.mutate()}>
                  {!replay.isPending && <RotateCw />} Replay
                </Button>
                <AddToSuite detail={detail} />
              </div>
            )}
          </div>
          <Circumstances detail={detail} />
          <Masking noun="reply" isMasked={detail.isMasked} reveals={detail.reveals} onReveal={reveal} />
          <FormError error={replay.error} />
          {replay.data && <ReplayView replay={replay.data} onClose={replay.reset} />}
          <Artifacts detail={detail} />
        </div>
      ) : (
        <Pending query={query} />
      )}
    </Page>
  );
}

function Verdicts({ detail: { trust, abstained, status, failure, isCached } }: { detail: ReplyDetail }) {
  return (
    <>
      {trust && <TrustBadge trust={trust} />}
      {abstained && <Badge>Not answered</Badge>}
      {status === "aborted" && <Badge>Stopped</Badge>}
      {failure && <Badge tone={status === "error" ? "danger" : "caution"}>{failure}</Badge>}
      {isCached && <Badge>From the cache</Badge>}
    </>
  );
}

function Circumstances({ detail }: { detail: ReplyDetail }) {
  const { tokensIn, tokensOut } = detail;
  return (
    <Facts>
      <Fact label="Asked">{localTime(detail.at)}</Fact>
      <Fact label="By">{detail.email ?? "The operator"}</Fact>
      <Fact label="Graph">{detail.graph}</Fact>
      <Fact label="Environment">{detail.environment}</Fact>
      <Fact label="Model">{detail.model ?? "None"}</Fact>
      <Fact label="Tokens in">{measured(tokensIn, amount)}</Fact>
      <Fact label="Tokens out">{measured(tokensOut, amount)}</Fact>
      <Fact label="Cost">{measured(detail.costUsd, dollars) ?? "Unknown"}</Fact>
    </Facts>
  );
}

function Artifacts({ detail }: { detail: ReplyDetail }) {
  const { enterprise, deterministic, ttftMs } = detail;
  return (
    <>
      <Figures>
        <Figure
          label="Overall score"
          value={measured(enterprise?.overallScore ?? null, percent)}
          hint="Mean of the measured components"
        />
        <Figure
          label="Grounded claims"
          value={measured(detail.eval.groundedClaimRate, percent)}
          hint="Borne out by their evidence"
        />
        <Figure label="Confidence" value={measured(detail.confidence, percent)} hint="That it answers the question" />
        <Figure
          label="Latency"
          value={duration(detail.latencyMs)}
          hint={ttftMs === null ? undefined : `First words after ${duration(ttftMs)}`}
        />
      </Figures>
      <div className="grid @3xl:grid-cols-[minmax(0,1fr)_22rem] grid-cols-1 items-start gap-3 *:space-y-3">
        <div>
          <ExchangeCard detail={detail} />
          <ClaimsCard detail={detail} />
          <JudgeCard {...detail} />
          <CitationsCard {...detail} />
          <RetrievalCard {...detail} />
        </div>
        <div>
          {enterprise && <ComponentsCard pack={enterprise} />}
          {deterministic && <ChecksCard checks={deterministic} />}
          <SpansCard {...detail} />
          <ToolsCard {...detail} />
        </div>
      </div>
    </>
  );
}
