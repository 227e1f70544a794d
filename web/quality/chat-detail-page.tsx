import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { useMe } from "../backend/queries.ts";
import { refreshTraces } from "../backend/trace-queries.ts";
import { Cards } from "../observability/cards.tsx";
import { Breadcrumb } from "../projects/trail.tsx";
import { replyApi } from "../reply/queries.ts";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { Masking } from "../traces/masking.tsx";
import { Fact, Facts } from "../ui/facts.tsx";
import { Page } from "../ui/page.tsx";
import { Pager } from "../ui/pager.tsx";
import { Pending } from "../ui/states.tsx";
import { WithSourcePanel } from "../viewer/with-source-panel.tsx";
import { amount } from "../wording/measures.ts";
import { Aggregates, Timings } from "./chat-aggregates.tsx";
import { ChatReply } from "./chat-reply.tsx";
import { type ChatDetail, chatQuery } from "./queries.ts";
import { modelName } from "./wording.ts";

export function ChatDetailPage() {
  const { id } = useParams({ from: "/app/admin/chats/$id" });
  if (useMe().role !== "admin") return <NotAllowedPage />;
  return (
    <WithSourcePanel overlaps>
      <Chat key={id} id={id} />
    </WithSourcePanel>
  );
}

function Chat({ id }: { id: string }) {
  const page = useSearch({ from: "/app/admin/chats/$id" }).page || 1;
  const navigate = useNavigate({ from: "/admin/chats/$id" });
  const query = useQuery(chatQuery(id, page));
  const chat = query.error ? undefined : query.data;
  const trail = (
    <Breadcrumb>
      <Link to="/admin/chats" activeOptions={{ exact: true }}>
        Chats
      </Link>
    </Breadcrumb>
  );
  if (!chat) {
    return (
      <Page isWide title="Chat" trail={trail}>
        <Pending query={query} />
      </Page>
    );
  }
  const { replies, total, pageSize } = chat;
  const firstNumber = (page - 1) * pageSize + 1;
  const allOf = (values: string[]) => [...new Set(values)].join(", ") || null;
  return (
    <Page isWide title="Chat" trail={trail}>
      <div className="@container -mt-2 space-y-4">
        <Facts>
          <Fact label="Asked by">{allOf(replies.map(({ email }) => email ?? "Operator"))}</Fact>
          <Fact label="Replies">{amount(total)}</Fact>
          <Fact label="Model">{allOf(replies.map(({ model }) => modelName(model)))}</Fact>
          <Fact label="Environment">{allOf(replies.map(({ environment }) => environment))}</Fact>
          <Fact label="Graph">{allOf(replies.map(({ graph }) => graph))}</Fact>
        </Facts>
        <ThreadMasking replies={replies} />
        {total > 1 && (
          <Cards>
            <Timings {...{ replies, firstNumber }} />
          </Cards>
        )}
        {replies.map((detail, at) => (
          <ChatReply key={detail.id} detail={detail} number={firstNumber + at} />
        ))}
        {total > pageSize && <Pager {...{ page, total, pageSize }} onTurn={(page) => navigate({ search: { page } })} />}
        <Aggregates aggregates={chat.aggregates} />
      </div>
    </Page>
  );
}

/** Each reply is revealed by itself, so that its own page shows who has read it. */
function ThreadMasking({ replies }: Pick<ChatDetail, "replies">) {
  const masked = replies.filter(({ isMasked }) => isMasked);
  const past = replies.flatMap(({ reveals }) => reveals).sort((a, b) => b.at.localeCompare(a.at));
  const byMinute = new Map(past.map((one) => [`${one.at.slice(0, 16)} ${one.email} ${one.detail}`, one]));
  async function reveal(reason: string) {
    for (const { id } of masked) await replyApi.reveal.$post({ param: { id }, json: { reason } });
    await refreshTraces();
  }
  return <Masking noun="chat" isMasked={masked.length > 0} reveals={[...byMinute.values()]} onReveal={reveal} />;
}
