import { type ReactNode, useEffect, useRef } from "react";
import type { Place, TraceLog } from "../backend/shapes.ts";
import { Hint } from "../ui/hint.tsx";
import { PassageLink } from "../viewer/passage-link.tsx";
import { titleAndLocation } from "../wording/places.ts";
import type { Displaced, Passage } from "./passages.ts";
import { brief, PILL, ScoreDetail } from "./scores.tsx";
import { PassageTags } from "./tags.tsx";

interface Props {
  passages: Passage[];
  displaced: Displaced[];
  intent: TraceLog["intent"];
  isComparing: boolean;
  /** Whether it can scroll into view without taking the canvas out of it. */
  isBesideCanvas: boolean;
}

export function Ranking({ passages, displaced, intent, isComparing, isBesideCanvas }: Props) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isComparing && isBesideCanvas) section.current?.scrollIntoView({ block: "nearest" });
  }, [isComparing, isBesideCanvas]);

  return (
    <section ref={section} className="scroll-my-4 border-t pt-4">
      <h2 className="font-medium text-muted text-xs">Ranking</h2>
      <ol aria-label="Ranking" className="-mx-2 mt-1">
        {passages.map((passage) => (
          <li key={passage.result.chunkId} className="flex items-center gap-1 pe-2">
            <Entry place={passage.citation ?? passage.result} rank={passage.rank}>
              <PassageTags passage={passage} isComparing={isComparing} />
            </Entry>
            <Hint
              opensOnPress
              trigger={
                <button
                  type="button"
                  aria-label={`Score ${brief(passage.result.score)}`}
                  className={`${PILL} bg-hover py-0.75`}
                >
                  {brief(passage.result.score)}
                </button>
              }
            >
              <ScoreDetail passage={passage} intent={intent} />
            </Hint>
          </li>
        ))}
      </ol>
      {isComparing && displaced.length > 0 && (
        <>
          <h3 className="mt-4 font-medium text-muted text-xs">Only without the graph</h3>
          <ul aria-label="Only without the graph" className="-mx-2 mt-1 text-muted">
            {displaced.map(({ place, plainRank }) => (
              <li key={place.chunkId} className="flex">
                <Entry place={place} rank={plainRank} />
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

function Entry({ place, rank, children }: { place: Place; rank: number; children?: ReactNode }) {
  return (
    <PassageLink
      place={place}
      className="flex min-w-0 flex-1 gap-1.5 rounded-lg px-2 py-1.5 hover:bg-hover aria-[current]:bg-accent-soft"
    >
      <span className="w-6 shrink-0 text-muted text-xs tabular-nums leading-5">#{rank}</span>
      <span className="min-w-0">
        <span className="block truncate">{titleAndLocation(place)}</span>
        <span className="flex gap-2.5">{children}</span>
      </span>
    </PassageLink>
  );
}
