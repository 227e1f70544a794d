import { useQuery } from "@tanstack/react-query";
import { Radar, Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import { suggestionsQuery } from "./queries.ts";
import { SessionList } from "./session-list.tsx";

export function Start({ composer, onAsk }: { composer: ReactNode; onAsk(question: string): void }) {
  const suggestions = useQuery(suggestionsQuery).data ?? [];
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
        {suggestions.length > 0 && (
          <section>
            <h2 className="mb-2 px-2 font-medium text-muted text-xs">Try one of these</h2>
            <ul aria-label="Suggestions" className="grid gap-2 sm:grid-cols-2">
              {suggestions.map(({ question, type }) => (
                <li key={question} className="min-w-0">
                  <button
                    type="button"
                    className="flex size-full gap-2.5 rounded-xl border p-3 text-start hover:bg-hover [&_svg]:mt-0.5"
                    onClick={() => onAsk(question)}
                  >
                    {type === "relational" ? <Waypoints className="text-violet" /> : <Radar className="text-blue" />}
                    <span className="min-w-0">{question}</span>
                  </button>
                </li>
              ))}
            </ul>
          </section>
        )}
        <section>
          <h2 className="mb-1 px-2 font-medium text-muted text-xs">Sessions</h2>
          <SessionList />
        </section>
      </div>
    </div>
  );
}
