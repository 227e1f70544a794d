import { EyeOff, FileX } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SpanDetail } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy.tsx";
import { ChatView } from "./chat-view.tsx";
import { FoldedValue } from "./folded-value.tsx";
import { asText, parsed } from "./loose.ts";
import { readChat } from "./read-chat.ts";

export const BOX = "rounded-xl border bg-sunken px-3 py-2.5";

export function SpanSection({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <div className="flex h-8 items-center">
        <h3 className="flex-1 font-semibold first-letter:uppercase">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
}

export function Hidden({ visibility }: { visibility: unknown }) {
  const isWithdrawn = visibility === "withdrawn";
  return (
    <span className="flex items-center gap-2 text-muted">
      {isWithdrawn ? <FileX className="size-3.5" /> : <EyeOff className="size-3.5" />}
      {isWithdrawn ? "Withdrawn: its source was deleted" : "Masked"}
    </span>
  );
}

/** The attributes that hold what a span was given and what it gave. */
export const INPUTS = ["question", "query", "input"];
export const OUTPUTS = ["output", "state"];

export const has = (span: SpanDetail | undefined, name: string) =>
  span !== undefined && (name in span.attributes || name in span.hidden);

interface Props {
  name: string;
  span: SpanDetail;
  /** The span to mark differences from. */
  other?: SpanDetail;
}

export function ContentSection({ name, span, other }: Props) {
  const [isRaw, setRaw] = useState(false);
  if (!has(span, name)) return null;
  if (span.hidden[name]) {
    return (
      <SpanSection title={name}>
        <div className={`${BOX} border-dashed`}>
          <Hidden visibility={span.hidden[name]} />
        </div>
      </SpanSection>
    );
  }

  const [value, otherValue] = [parsed(span.attributes[name]), parsed(other?.attributes[name])];
  const chat = readChat(value);
  const actions = (
    <>
      {chat && (
        <Button
          variant="ghost"
          size="small"
          aria-pressed={isRaw}
          className="h-7 text-xs aria-pressed:bg-hover aria-pressed:text-ink"
          onClick={() => setRaw(!isRaw)}
        >
          JSON
        </Button>
      )}
      <CopyButton label={`Copy ${name}`} text={asText(span.attributes[name])} />
    </>
  );
  return (
    <SpanSection title={name} action={actions}>
      {chat && !isRaw ? (
        <ChatView chat={chat} other={readChat(otherValue)} />
      ) : (
        <div className={BOX}>
          <FoldedValue value={value} other={otherValue} />
        </div>
      )}
    </SpanSection>
  );
}

export function ErrorSection({ span: { error, hidden } }: { span: SpanDetail }) {
  if (!error) return null;
  const { name, message, stack } = error;
  const copy = !hidden.error && <CopyButton label="Copy error" text={stack ?? `${name}: ${message}`} />;
  return (
    <SpanSection title="Error" action={copy}>
      <div className="space-y-1 rounded-xl bg-danger-soft px-3 py-2.5">
        <p className="wrap-anywhere font-semibold text-danger">{name}</p>
        {hidden.error ? <Hidden visibility={hidden.error} /> : <FoldedValue value={message} />}
        {stack && (
          <details>
            <summary className="rounded-sm py-1 font-medium text-danger text-xs">Stack</summary>
            <pre className="wrap-anywhere whitespace-pre-wrap text-xs leading-5">{stack}</pre>
          </details>
        )}
      </div>
    </SpanSection>
  );
}
