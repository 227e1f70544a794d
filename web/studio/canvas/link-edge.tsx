import { type EdgeProps, getBezierPath, getSmoothStepPath, Position } from "@xyflow/react";
import { Hint } from "../../ui/hint.tsx";
import { titleAndLocation } from "../../wording/places.ts";
import { CHAIN } from "./arrange.ts";
import { isGuess, type Link, type SceneEdge } from "./links.ts";
import { NamedIn } from "./named-in.tsx";

const STROKES = {
  chain: "stroke-brand stroke-[2.5]",
  aside: "stroke-[color-mix(in_oklab,var(--color-slate)_60%,var(--color-sunken))] stroke-[1.25]",
  neighbour: "stroke-slate/50 [stroke-dasharray:2_3]",
};

const share = (confidence: number) => (confidence < 0.005 ? "<1%" : `${Math.round(confidence * 100)}%`);

function pathOf(ends: Omit<EdgeProps<SceneEdge>, "data">): string {
  const { sourceX, sourceY, targetX, sourcePosition, targetPosition, sourceHandleId } = ends;
  if (sourceHandleId === "indent") return getSmoothStepPath({ ...ends, borderRadius: 8, offset: 0 })[0];
  if (sourcePosition === targetPosition) return getSmoothStepPath({ ...ends, borderRadius: 8, offset: 18 })[0];
  // A line that leaves the chain's column runs clear of its cards before it bends.
  const clear = CHAIN.left + CHAIN.width;
  if (sourceX >= clear || targetX <= clear) return getBezierPath(ends)[0];
  return `M${sourceX} ${sourceY}H${clear}${getBezierPath({ ...ends, sourceX: clear })[0]}`;
}

export function LinkEdge({ data: link, ...ends }: EdgeProps<SceneEdge>) {
  if (!link) return null;
  const { targetX, targetY, targetPosition } = ends;
  const path = pathOf(ends);
  const { name, weight, confidence, endsAtPassage } = link;
  const isStep = weight === "chain" && endsAtPassage;
  const isFromAbove = targetPosition === Position.Top;

  const line = (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
    <g
      role="button"
      tabIndex={0}
      aria-label={confidence === undefined ? name : `${name}, ${share(confidence)}`}
      className="group cursor-help outline-none [pointer-events:visibleStroke]"
    >
      <path
        d={path}
        fill="none"
        strokeWidth={14}
        className="stroke-transparent group-hover:stroke-brand/15 group-focus-visible:stroke-brand/35"
      />
      <path
        d={path}
        fill="none"
        className={STROKES[weight]}
        strokeDasharray={weight === "chain" && isGuess(link) ? "4 3" : undefined}
      />
      {isStep && (
        <path
          d="M-5.5 -7 0 1 5.5 -7Z"
          transform={`translate(${targetX} ${targetY}) rotate(${isFromAbove ? 0 : -90})`}
          className="fill-brand"
        />
      )}
      {isStep && confidence !== undefined && (
        <text
          x={targetX + (isFromAbove ? 12 : -22)}
          y={targetY - 10}
          textAnchor={isFromAbove ? "start" : "end"}
          className="fill-accent font-medium text-[11px] tabular-nums [pointer-events:all]"
        >
          {share(confidence)}
        </text>
      )}
    </g>
  );
  return (
    <Hint opensOnPress trigger={line}>
      <LinkDetail {...link} />
    </Hint>
  );
}

function LinkDetail({ reason, confidence, evidence, entities, covers }: Link) {
  return (
    <div className="space-y-2.5">
      <div>
        <p className="font-semibold text-sm">{reason}</p>
        {confidence !== undefined && <p className="text-muted">Confidence {share(confidence)}</p>}
      </div>
      {evidence.map(({ chunkId, quote, ...place }) => (
        <figure key={chunkId} className="border-brand/50 border-s-2 ps-2.5">
          <blockquote dir="auto" className="line-clamp-6 leading-5">
            <NamedIn text={quote} entities={entities} />
          </blockquote>
          <figcaption className="truncate text-muted">{titleAndLocation(place)}</figcaption>
        </figure>
      ))}
      {covers.length > 0 && (
        <p className="flex flex-wrap items-center gap-1 text-muted">
          Covers
          {covers.map((word) => (
            <mark key={word} className="px-1">
              {word}
            </mark>
          ))}
        </p>
      )}
    </div>
  );
}
