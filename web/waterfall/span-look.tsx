import { Bot, Box, CircleAlert, Database, Sparkles, Wrench } from "lucide-react";
import type { SpanRow } from "../backend/shapes.ts";

export const SPAN_TYPES = {
  agent: { label: "Agent", icon: Bot, colour: "text-blue" },
  llm: { label: "Model call", icon: Sparkles, colour: "text-violet" },
  tool: { label: "Tool", icon: Wrench, colour: "text-amber" },
  retrieval: { label: "Retrieval", icon: Database, colour: "text-teal" },
  custom: { label: "Step", icon: Box, colour: "text-slate" },
};

/** Deeper spans would have no room for their name, so they state their depth. */
export const DEEPEST_INDENT = 8;

export const indentOf = ({ depth }: SpanRow) => `calc(${Math.min(depth, DEEPEST_INDENT)} * min(0.875rem, 2vw))`;

export function SpanIcon({ type }: Pick<SpanRow, "type">) {
  const { icon: Icon, colour } = SPAN_TYPES[type];
  return <Icon className={`size-3.5 ${colour}`} />;
}

export function SpanName({ span, isMatch }: { span: SpanRow; isMatch?: boolean }) {
  const { name, type, status, depth } = span;
  return (
    <>
      {depth > DEEPEST_INDENT && (
        <span
          aria-hidden
          title={`${depth} levels deep`}
          className="shrink-0 rounded-sm border px-1 text-muted text-xs tabular-nums"
        >
          {depth}
        </span>
      )}
      <SpanIcon type={type} />
      <span title={name} className={`truncate ${status === "error" ? "text-danger" : ""}`}>
        {isMatch ? <mark>{name}</mark> : name || "Unnamed"}
      </span>
      {status === "error" && <CircleAlert className="size-3.5 text-danger" />}
      {status !== "success" && <span className={status === "error" ? "sr-only" : "text-muted text-xs"}>{status}</span>}
    </>
  );
}
