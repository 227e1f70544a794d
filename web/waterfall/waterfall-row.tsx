import { ChevronRight } from "lucide-react";
import { memo } from "react";
import type { SpanRow } from "../backend/shapes.ts";
import { amount, duration, tokens } from "../wording/measures.ts";
import { descendantsOf, type SpanNode } from "./outline.ts";
import { indentOf, SPAN_TYPES, SpanName } from "./span-look.tsx";
import { COLUMNS, type Stretch, tickShare } from "./time-axis.tsx";

interface Props {
  node: SpanNode;
  stretch: Stretch;
  isCollapsed: boolean;
  isMatch: boolean;
  onToggle(node: SpanNode): void;
}

/** Memoised, so that scrolling draws only the rows that come into view. */
export const WaterfallRow = memo(function WaterfallRow({ node, stretch, isCollapsed, isMatch, onToggle }: Props) {
  const { span } = node;
  const tokenCount = tokens(span.figures);
  return (
    <div className={`${COLUMNS} text-[0.8125rem]`}>
      <div className="flex h-full items-center gap-1.5 overflow-hidden" style={{ paddingLeft: indentOf(span) }}>
        {descendantsOf(node) > 0 ? (
          // The arrow keys do this for the keyboard, and a tree's row may hold no control of its own.
          <span
            aria-hidden
            title={isCollapsed ? "Expand" : "Collapse"}
            className="-mr-1.5 grid h-full w-7 shrink-0 place-items-center text-muted hover:text-ink"
            onClick={(event) => {
              event.stopPropagation();
              onToggle(node);
            }}
          >
            <ChevronRight className={`size-3.5 ${isCollapsed ? "" : "rotate-90"}`} />
          </span>
        ) : (
          <span className="w-5.5 shrink-0" />
        )}
        <SpanName span={span} isMatch={isMatch} />
        {isCollapsed && <span className="text-muted text-xs">+{amount(descendantsOf(node))}</span>}
        {tokenCount && (
          <span className="ml-auto @max-2xl:hidden shrink-0 pl-1 text-muted text-xs tabular-nums">
            {tokenCount} tok
          </span>
        )}
      </div>
      <span className="whitespace-nowrap pr-3 text-right text-muted text-xs tabular-nums">
        {duration(span.durationMs)}
      </span>
      <div
        className="relative h-full overflow-hidden bg-[linear-gradient(to_right,var(--color-line)_1px,transparent_1px)]"
        style={{ backgroundSize: `${tickShare(stretch) * 100}% 100%` }}
      >
        <Bar span={span} stretch={stretch} />
      </div>
    </div>
  );
});

function Bar({ span, stretch }: { span: SpanRow; stretch: Stretch }) {
  const offset = span.startTime - stretch.startTime;
  if (offset > stretch.durationMs + 0.01 || offset + span.durationMs < 0) return null;
  const at = (ms: number) => Math.max(0, Math.min(100, ((offset + ms) / (stretch.durationMs || 1)) * 100));
  const [start, end] = [at(0), at(span.durationMs)];
  const wait = span.figures.timeToFirstTokenMs;
  return (
    <div
      className={`absolute inset-y-2.5 min-w-0.5 rounded-[3px] bg-current ${span.status === "error" ? "text-red" : SPAN_TYPES[span.type].colour}`}
      style={{ left: `min(${start}%, 100% - 2px)`, width: `${end - start}%` }}
    >
      {wait !== undefined && (
        <div
          title={`First token after ${duration(wait)}`}
          className="relative h-full max-w-full bg-page/55 after:absolute after:-inset-y-0.5 after:right-0 after:w-0.5 after:rounded-full after:bg-ink"
          style={{ width: `${((at(wait) - start) / (end - start || 1)) * 100}%` }}
        />
      )}
    </div>
  );
}
