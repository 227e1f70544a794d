import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useDemo } from "../demo/use-demo.ts";
import { suggestionsQuery } from "./queries.ts";
import { SessionList } from "./session-list.tsx";
import { Suggestions } from "./suggestions.tsx";

export function Start({ composer, onAsk }: { composer: ReactNode; onAsk(question: string): void }) {
  const suggestions = useQuery(suggestionsQuery).data ?? [];
  const demo = useDemo();
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="px-6 pt-10 pb-7 text-center md:pt-[16vh]">
        <h1 className="text-balance font-semibold text-2xl tracking-tight md:text-3xl">See how an answer is found</h1>
        <p className="mt-2 text-balance text-base text-muted">
          Ask a question, and follow its path from passage to passage, through the names that join them.
        </p>
      </div>
      {composer}
      <div className="mx-auto max-w-3xl space-y-7 px-3 pt-3 pb-8 md:px-8">
        <Suggestions suggestions={demo?.questions ?? suggestions} onAsk={onAsk} />
        <section>
          <h2 className="mb-1 px-2 font-medium text-muted text-xs">Sessions</h2>
          <SessionList />
        </section>
      </div>
    </div>
  );
}
