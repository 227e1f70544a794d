import { Radar, Waypoints } from "lucide-react";
import type { Suggestion } from "../backend/shapes.ts";

export function Suggestions({ suggestions, onAsk }: { suggestions: Suggestion[]; onAsk(question: string): void }) {
  if (suggestions.length === 0) return null;
  return (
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
  );
}
