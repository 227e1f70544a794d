import { useState } from "react";
import type { SearchFilter } from "../backend/shapes.ts";
import { focusMainInput } from "../shell/shortcuts.ts";
import type { Asking } from "./use-asking.ts";

interface Asker {
  asking: Asking | undefined;
  ask(question: string, filter: SearchFilter): Promise<void>;
  stop(): void;
}

/** The composer's props. Stopping gives the question back, to be edited. */
export function useComposer({ asking, ask, stop }: Asker, filter: SearchFilter) {
  const [draft, setDraft] = useState("");
  return {
    draft,
    isAnswering: asking !== undefined && !asking.error,
    onDraft: setDraft,
    onStop() {
      stop();
      setDraft([asking?.question, draft].filter(Boolean).join("\n"));
      focusMainInput();
    },
    onSend(question: string) {
      setDraft("");
      void ask(question, filter);
    },
  };
}
