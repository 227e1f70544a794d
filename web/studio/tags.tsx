import { ArrowDown, ArrowUp, AtSign, type LucideIcon, Radar, Type, Waypoints } from "lucide-react";
import type { Arm, Passage } from "./passages.ts";

export const ARMS: Record<Arm, { label: string; icon: LucideIcon; color: string; means: string }> = {
  keywords: { label: "Keywords", icon: Type, color: "text-amber", means: "Among the best matches for its words" },
  vectors: { label: "Vector", icon: Radar, color: "text-blue", means: "Among the closest in meaning" },
  named: { label: "Named", icon: AtSign, color: "text-teal", means: "The question names its subject" },
  graph: { label: "Graph only", icon: Waypoints, color: "text-violet", means: "Reached only by following a link" },
};

const TAG = "inline-flex shrink-0 items-center gap-1 whitespace-nowrap text-[11px] leading-4 [&_svg]:size-3";

export function ArmTag({ arm, count }: { arm: Arm; count?: number }) {
  const { label, icon: Icon, color, means } = ARMS[arm];
  return (
    <span title={means} className={`${TAG} text-muted`}>
      <Icon className={color} strokeWidth={2.5} />
      {label} {count !== undefined && <span className="font-semibold text-ink tabular-nums">{count}</span>}
    </span>
  );
}

/** What found the passage, or in a comparison, what the graph did to its rank. */
export function PassageTags({ passage, isComparing }: { passage: Passage; isComparing: boolean }) {
  const { arms, rank, plainRank } = passage;
  if (!isComparing && arms.length === 0) return <span className={`${TAG} text-muted`}>Weaker text match</span>;
  if (!isComparing) return arms.map((arm) => <ArmTag key={arm} arm={arm} />);
  if (!plainRank) {
    return (
      <span className={`${TAG} font-medium text-good`}>
        <Waypoints /> Only with the graph
      </span>
    );
  }
  if (plainRank === rank) return <span className={`${TAG} text-muted`}>Same rank</span>;
  return plainRank > rank ? (
    <span className={`${TAG} font-medium text-good`}>
      <ArrowUp /> Up from #{plainRank}
    </span>
  ) : (
    <span className={`${TAG} font-medium text-caution`}>
      <ArrowDown /> Down from #{plainRank}
    </span>
  );
}
