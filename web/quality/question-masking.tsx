import { Masking } from "../traces/masking.tsx";
import { type ReplyList, revealQuestions } from "./queries.ts";

const EXTENT = "everyone's questions, but not the answers, in the knowledge gaps and the lists of replies and chats";

export function QuestionMasking({ isMasked, reveals }: Pick<ReplyList, "isMasked" | "reveals">) {
  return <Masking {...{ isMasked, reveals }} noun="list" extent={EXTENT} onReveal={revealQuestions} />;
}
