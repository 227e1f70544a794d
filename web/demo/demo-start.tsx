import type { Suggestion } from "../backend/shapes.ts";
import { Suggestions } from "../studio/suggestions.tsx";
import { DemoNote } from "./demo-note.tsx";

/** Stands below the question field of a new chat in the demo's graph. */
export function DemoStart({ questions, onAsk }: { questions: Suggestion[]; onAsk(question: string): void }) {
  return (
    <div className="mx-auto min-h-0 w-full max-w-3xl flex-[1.6] space-y-4 overflow-y-auto px-3 py-4 md:px-8">
      <Suggestions suggestions={questions} onAsk={onAsk} />
      <DemoNote />
    </div>
  );
}
