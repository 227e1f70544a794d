import { Search } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Turn } from "../backend/shapes.ts";
import { StudioLink } from "../studio/studio-link.tsx";
import { Notice } from "../ui/notice.tsx";
import { Rating } from "./rating.tsx";
import { ReplyView } from "./reply-view.tsx";

interface Props {
  title: string;
  turns: Turn[];
  isAsking: boolean;
  children: ReactNode;
}

export function Thread({ title, turns, isAsking, children }: Props) {
  const log = useRef<HTMLDivElement>(null);
  const shown = turns.length + (isAsking ? 1 : 0);
  // The newest question goes to the top and its answer grows below, so nothing moves while it is being read.
  useLayoutEffect(() => {
    if (shown > 0) log.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [shown]);

  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto [container-type:size]">
      <h1 className="sr-only">{title}</h1>
      <div ref={log} role="log" className="mx-auto max-w-3xl divide-y px-4 *:py-7 *:last:min-h-[100cqh] md:px-8">
        {turns.map(({ id, question, standalone, reply, feedback }) => (
          <TurnFrame key={id} question={question}>
            {standalone !== question && (
              <p className="-mt-2 flex gap-1.5 text-muted text-xs">
                <Search className="mt-0.5 size-3" />
                <span className="min-w-0">Searched for “{standalone}”</span>
              </p>
            )}
            {reply ? (
              <ReplyView
                reply={reply}
                link={<StudioLink question={standalone} />}
                rating={reply.id && <Rating replyId={reply.id} feedback={feedback} queryKey={["conversation"]} />}
              />
            ) : (
              <Withdrawn />
            )}
          </TurnFrame>
        ))}
        {children}
      </div>
    </div>
  );
}

export function Withdrawn() {
  return (
    <Notice>
      <span className="font-medium text-ink">This answer was withdrawn.</span> A source behind it has been deleted, or
      is no longer shared with you.
    </Notice>
  );
}

export function TurnFrame({ question, children }: { question: string; children: ReactNode }) {
  const size = question.length > 160 ? "font-medium text-base" : "font-semibold text-xl tracking-tight";
  return (
    <article className="flex flex-col gap-4">
      <h2 dir="auto" className={`whitespace-pre-line ${size}`}>
        {question}
      </h2>
      {children}
    </article>
  );
}
