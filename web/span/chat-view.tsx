import { Brain, CornerDownRight, Wrench } from "lucide-react";
import { useState } from "react";
import { countOf } from "../wording/quantities.ts";
import { FoldedValue, TEXT_BUTTON } from "./folded-value.tsx";
import type { Chat, Message, Part } from "./read-chat.ts";

/** An agent sends its whole history with every call, and the end of it is what is new. */
const LATEST = 6;
const LABELS = {
  reasoning: { label: "Reasoning", icon: Brain },
  call: { label: "Tool call", icon: Wrench },
  result: { label: "Tool result", icon: CornerDownRight },
};

export function ChatView({ chat: { messages, others }, other }: { chat: Chat; other: Chat | undefined }) {
  // A difference may be anywhere.
  const [isWhole, setWhole] = useState(other !== undefined);
  const skipped = isWhole || messages.length <= LATEST + 2 ? 0 : messages.length - LATEST;
  const names = Object.keys(others);
  return (
    <div className="space-y-2">
      {skipped > 0 && (
        <button type="button" className={TEXT_BUTTON} onClick={() => setWhole(true)}>
          Show {countOf(skipped, "earlier message")}
        </button>
      )}
      <ol className="space-y-2">
        {[...messages.entries()].slice(skipped).map(([at, message]) => (
          <MessageView key={at} message={message} other={other && (other.messages[at]?.parts ?? [])} />
        ))}
      </ol>
      {names.length > 0 && (
        <details>
          <summary className="truncate rounded-sm py-1 text-muted text-xs hover:text-ink">
            Also: {names.join(", ")}
          </summary>
          <FoldedValue value={others} other={other?.others} />
        </details>
      )}
    </div>
  );
}

function MessageView({ message: { role, parts }, other }: { message: Message; other: Part[] | undefined }) {
  const isModel = role === "assistant" || role === "model";
  return (
    <li className={`space-y-1.5 rounded-xl border px-3 py-2.5 ${isModel ? "bg-raised" : "bg-sunken"}`}>
      <p className={`font-semibold text-xs capitalize ${isModel ? "text-accent" : "text-muted"}`}>{role}</p>
      {[...parts.entries()].map(([at, part]) => (
        <PartView key={at} part={part} other={other && (other[at]?.value ?? "")} />
      ))}
    </li>
  );
}

function PartView({ part: { kind, tool, value }, other }: { part: Part; other: unknown }) {
  if (kind === "content") return <FoldedValue value={value} other={other} />;
  const { label, icon: Icon } = LABELS[kind];
  return (
    <div className={`border-l-2 pl-3 ${kind === "reasoning" ? "text-muted" : "border-amber"}`}>
      <p className="mb-0.5 flex items-center gap-1.5 text-muted text-xs">
        <Icon className="size-3" />
        <span className="shrink-0">{label}</span>
        <code className="truncate font-semibold text-ink">{tool}</code>
      </p>
      <FoldedValue value={value} other={other} />
    </div>
  );
}
