import { shared } from "../core/context.ts";
import type { Exporter, SpanRecord, SpanStatus, TraceRecord } from "../core/records.ts";
import { inTreeOrder } from "../core/tree.ts";
import { formatCost, formatDuration } from "../usage/format.ts";

const WIDTH = 78;
const LABEL_WIDTH = 34;
const MOST_ROWS = 500;
const MARKS: Record<SpanStatus, string> = {
  success: "✓",
  error: "✗",
  aborted: "⊘ aborted",
  unfinished: "… unfinished",
  running: "… running",
};

export interface ConsoleExporterOptions {
  /** `console.log` by default. */
  write?(text: string): void;
}

/** Prints each trace as a tree. It prints no input or output. */
export class ConsoleExporter implements Exporter {
  readonly #write: (text: string) => void;

  constructor({ write }: ConsoleExporterOptions = {}) {
    this.#write = write ?? ((text) => (shared.isStdoutReserved ? console.error(text) : console.log(text)));
  }

  export(trace: TraceRecord): void {
    this.#write(formatTrace(trace));
  }
}

export function formatTrace(trace: TraceRecord): string {
  const { inputTokens, outputTokens } = trace.usage;
  const summary = [
    `Status: ${trace.status}${failureOf(trace)}`,
    `Total: ${formatDuration(trace.durationMs)}`,
    `Spans: ${trace.spans.length} recorded`,
  ];
  const spending = [`Tokens: ${inputTokens ?? "?"} in, ${outputTokens ?? "?"} out`, `Cost: ${formatCost(trace)}`];
  const footer = (inputTokens ?? outputTokens) === undefined ? [summary] : [summary, spending];
  return [
    `╭── [TracePilot] ${oneLine(trace.name)}${trace.late ? " (continued)" : ""} `.padEnd(WIDTH, "─"),
    ...treeLines(trace.spans).map((line) => `│  ${line}`),
    "├".padEnd(WIDTH, "─"),
    ...footer.map((parts) => `│  ${parts.join("   •   ")}`),
    "╰".padEnd(WIDTH, "─"),
  ].join("\n");
}

function treeLines(spans: SpanRecord[]): string[] {
  const rails: string[] = [];
  const lines = inTreeOrder(spans)
    .slice(0, MOST_ROWS)
    .map(({ span, depth, isLastChild }) => {
      rails.length = depth;
      const label = `${rails.join("")}${isLastChild ? "└─" : "├─"} ${oneLine(span.name)}`;
      rails.push(isLastChild ? "   " : "│  ");
      const duration = formatDuration(span.durationMs).padStart(6);
      return `${label.padEnd(LABEL_WIDTH)} ${duration} ${MARKS[span.status]}${failureOf(span)}`;
    });
  return spans.length > MOST_ROWS ? [...lines, `… and ${spans.length - MOST_ROWS} more`] : lines;
}

function failureOf({ status, error }: SpanRecord): string {
  return status === "error" && error ? ` (${oneLine(`${error.name}: ${error.message}`)})` : "";
}

/** Names and messages may hold a model's text, which must not drive the terminal. */
function oneLine(text: string): string {
  return (text.length > 200 ? `${text.slice(0, 200)}…` : text).replace(/\p{Cc}+/gu, " ");
}
