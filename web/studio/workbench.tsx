import { useQuery } from "@tanstack/react-query";
import { LoaderCircle, SearchX, Waypoints } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Reply, Search } from "../backend/shapes.ts";
import { ClaimText } from "../chat/claims.tsx";
import { EmptyState } from "../ui/states.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { OfferedBy } from "../viewer/passage-link.tsx";
import { Canvas, type Spotlight } from "./canvas/canvas.tsx";
import { drawScene } from "./canvas/scene.ts";
import { EntityChips } from "./entity-chips.tsx";
import { Legend } from "./legend.tsx";
import { displacedOf, passagesOf } from "./passages.ts";
import { subgraphQuery } from "./queries.ts";
import { Ranking } from "./ranking.tsx";
import { RoutingBar } from "./routing-bar.tsx";

interface Props {
  question: string;
  search: Search | undefined;
  answer: Pick<Reply, "claims" | "citations"> | undefined;
  isSearching: boolean;
  /** Entities are looked up in the tab's graph, where another graph's ids mean nothing. */
  isInThisGraph: boolean;
  bar: ReactNode;
  composer: ReactNode;
  children: ReactNode;
}

/** The answer, which is its child, beside the picture of how it was found. */
export function Workbench({ question, search, answer, isSearching, isInThisGraph, bar, composer, children }: Props) {
  const isWide = useMediaQuery("(min-width: 72rem)");
  const [isComparing, setComparing] = useState(false);
  const [chosen, setChosen] = useState<Spotlight & { search: string | undefined }>();
  const spotlight = chosen?.search === search?.traceId ? chosen : undefined;
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (question) scroller.current?.scrollTo({ top: 0 });
  }, [question]);

  const nodeIds = search?.nodes.map(({ id }) => id) ?? [];
  const neighbours = useQuery({ ...subgraphQuery(nodeIds), enabled: isInThisGraph && nodeIds.length > 0 });
  const found = useMemo(() => {
    if (!search?.results.length) return undefined;
    const passages = passagesOf(search, answer?.citations ?? []);
    const displaced = isComparing ? displacedOf(search) : [];
    const said = answer?.claims.map(({ claim }) => claim).join("\n") ?? "";
    const scene = drawScene({ question, search, passages, displaced, subgraph: neighbours.data, said });
    return { passages, displaced, scene, traceLog: search.traceLog, intent: search.traceLog.intent, isComparing };
  }, [question, search, answer, isComparing, neighbours.data]);

  const withChips = (text: string) => (
    <EntityChips
      text={text}
      entities={found?.scene.entities ?? []}
      chosenId={spotlight?.entityId}
      onChoose={({ id }) => setChosen({ entityId: id, search: search?.traceId })}
    />
  );

  const picture = (
    <section
      aria-label="How it was found"
      className={`flex min-w-0 flex-col bg-sunken ${isWide ? "flex-1 border-l" : "-mx-4 border-t"}`}
    >
      {found ? (
        <>
          <RoutingBar intent={found.intent} isComparing={isComparing} onCompare={setComparing} />
          <Canvas key={search?.traceId} {...found} {...{ spotlight, isInThisGraph }} fillsPane={isWide} />
          {neighbours.error && (
            <p className="border-t bg-page px-4 py-1.5 text-muted text-xs">
              Neighbours did not load. {neighbours.error.message}
            </p>
          )}
          <Legend {...found} />
        </>
      ) : (
        <NoPicture isSearching={isSearching} hasSearched={search !== undefined} />
      )}
    </section>
  );

  return (
    <OfferedBy value={search?.traceId}>
      <div className="flex min-h-0 flex-1">
        <div className={`flex min-w-0 flex-col ${isWide ? "w-[34%] min-w-88 max-w-xl" : "flex-1"}`}>
          {bar}
          <div ref={scroller} className="relative flex min-h-0 flex-1 flex-col gap-5 overflow-y-auto px-4 py-5">
            <div role="log" className="space-y-4 [&_h2]:text-lg [&_h2]:leading-snug">
              <ClaimText value={withChips}>{children}</ClaimText>
            </div>
            {!isWide && search && picture}
            {found && <Ranking {...found} isBesideCanvas={isWide} />}
          </div>
          {composer}
        </div>
        {isWide && picture}
      </div>
    </OfferedBy>
  );
}

function NoPicture({ isSearching, hasSearched }: { isSearching: boolean; hasSearched: boolean }) {
  if (hasSearched) {
    return (
      <EmptyState icon={SearchX} title="No passages found">
        Nothing matched, so there is no path to draw. Try other words, or wider filters.
      </EmptyState>
    );
  }
  if (isSearching) return <LoaderCircle className="m-auto size-6 animate-spin text-muted" />;
  return (
    <EmptyState icon={Waypoints} title="No path to show">
      Ask a question to see how its answer is found.
    </EmptyState>
  );
}
