import { Handle, type NodeProps, Position } from "@xyflow/react";
import { MessageCircleQuestionMark, Quote } from "lucide-react";
import { createContext, use } from "react";
import type { TraceLog } from "../../backend/shapes.ts";
import { ICONS } from "../../entities/entity-types.ts";
import { Hint } from "../../ui/hint.tsx";
import { Popover } from "../../ui/popover.tsx";
import { MarkedText } from "../../viewer/marked-text.tsx";
import { PassageLink } from "../../viewer/passage-link.tsx";
import { titleAndLocation } from "../../wording/places.ts";
import { EntitySummary } from "../entity-summary.tsx";
import { brief, PILL, ScoreDetail } from "../scores.tsx";
import { PassageTags } from "../tags.tsx";
import type { Port } from "./links.ts";
import { NamedIn } from "./named-in.tsx";
import type { CaptionNode, DisplacedNode, EntityNode, PassageNode, QuestionNode } from "./scene.ts";

/** What changes how nodes look without moving them. */
export const Viewing = createContext<{
  intent?: TraceLog["intent"];
  spotlitId?: string;
  isComparing: boolean;
  isInThisGraph: boolean;
}>({ isComparing: false, isInThisGraph: false });

const PORTS: [Port, Position][] = [
  ["top", Position.Top],
  ["bottom", Position.Bottom],
  ["left", Position.Left],
  ["right", Position.Right],
  ["indent", Position.Bottom],
];

function Ports() {
  return PORTS.map(([id, position]) => (
    <Handle
      key={id}
      id={id}
      type="source"
      position={position}
      isConnectable={false}
      className={`invisible size-px min-h-0 min-w-0 ${id === "indent" ? "left-3" : ""}`}
    />
  ));
}

function QuestionCard({ data: { question } }: NodeProps<QuestionNode>) {
  return (
    <div title={question} className="flex size-full items-center gap-2.5 rounded-xl bg-brand px-3 text-white shadow-md">
      <MessageCircleQuestionMark className="size-5" />
      <p dir="auto" className="line-clamp-3 min-w-0 font-medium text-[13px] leading-[17px]">
        {question}
      </p>
      <Ports />
    </div>
  );
}

const PILLS = {
  chain: "border-brand bg-accent-soft font-semibold text-accent",
  aside: "border-line-strong bg-raised font-medium",
  neighbour: "border-line-strong border-dashed bg-sunken text-[11px] text-muted",
};

function EntityPill({ data: { entity, weight } }: NodeProps<EntityNode>) {
  const { spotlitId, isInThisGraph } = use(Viewing);
  const Icon = ICONS[entity.type];
  const pill = (
    <button
      type="button"
      title={entity.label}
      disabled={!isInThisGraph}
      aria-current={entity.id === spotlitId || undefined}
      className={`pointer-events-auto flex size-full items-center justify-center gap-1.5 rounded-full border px-2 text-xs ring-mark hover:border-accent aria-[current]:border-accent aria-[current]:text-ink aria-[current]:ring-6 ${PILLS[weight]}`}
    >
      {weight !== "neighbour" && <Icon className="size-3.5" />}
      <span className="truncate">{entity.label}</span>
    </button>
  );
  return (
    <>
      <Popover label={`About ${entity.label}`} trigger={pill}>
        <EntitySummary entity={entity} />
      </Popover>
      <Ports />
    </>
  );
}

function PassageCard({ data: { passage, isOnChain, quote, leadsTo } }: NodeProps<PassageNode>) {
  const { intent, isComparing } = use(Viewing);
  const { result, rank, plainRank, citation } = passage;
  const { text, highlights } = result.snippet;
  const border = isOnChain ? "border-[1.5px] border-brand shadow-md" : "hover:border-line-strong";
  const fill = isComparing && !plainRank ? "bg-good-soft" : "bg-raised";
  const card = (
    <div className="pointer-events-auto size-full">
      <PassageLink
        place={quote ?? result}
        className={`flex size-full flex-col justify-between rounded-xl border ring-brand/25 aria-[current]:ring-4 ${border} ${fill} ${isOnChain ? "px-3 py-2" : "px-2.5 py-1.25"}`}
      >
        <span className="flex items-center gap-1.5">
          <span className="text-muted text-xs tabular-nums">#{rank}</span>
          <span className={`flex-1 truncate ${isOnChain ? "font-semibold text-[13px]" : "text-xs"}`}>
            {titleAndLocation(quote ?? result)}
          </span>
          <span className={`${PILL} ${isOnChain ? "bg-brand text-white" : "bg-hover text-muted"}`}>
            {brief(result.score)}
          </span>
        </span>
        {isOnChain && (
          <span dir="auto" className="line-clamp-2 text-muted text-xs leading-[17px] [&_mark]:py-0">
            {quote ? (
              <NamedIn text={quote.quote} entities={leadsTo ? [leadsTo] : []} />
            ) : (
              <MarkedText text={text} marks={highlights} range={{ start: 0, end: text.length }} />
            )}
          </span>
        )}
        <span className="flex min-h-4 items-center gap-2.5 overflow-hidden">
          <PassageTags passage={passage} isComparing={isComparing} />
          {citation && (
            <span className="ml-auto flex items-center gap-1 font-medium text-[11px] text-accent leading-4">
              <Quote className="size-2.5 fill-current" /> Cited
            </span>
          )}
        </span>
      </PassageLink>
    </div>
  );
  return (
    <>
      <Hint side={isOnChain ? "right" : "bottom"} trigger={card}>
        {intent && <ScoreDetail passage={passage} intent={intent} />}
      </Hint>
      <Ports />
    </>
  );
}

function DisplacedCard({ data: { displaced } }: NodeProps<DisplacedNode>) {
  return (
    <PassageLink
      place={displaced.place}
      className="pointer-events-auto flex size-full items-center gap-2 rounded-lg border border-line-strong border-dashed bg-sunken px-2.5 text-muted text-xs hover:text-ink"
    >
      <span className="flex-1 truncate">{titleAndLocation(displaced.place)}</span>
      <span className="text-[11px] text-caution">Was #{displaced.plainRank}</span>
    </PassageLink>
  );
}

function Caption({ data: { text } }: NodeProps<CaptionNode>) {
  return <p className="px-1 font-medium text-muted text-xs">{text}</p>;
}

export const NODE_TYPES = {
  caption: Caption,
  question: QuestionCard,
  entity: EntityPill,
  passage: PassageCard,
  displaced: DisplacedCard,
};
