import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { SearchX, TextSearch } from "lucide-react";
import { useState } from "react";
import { api, bodyOf } from "../backend/client.ts";
import { statusQuery } from "../backend/queries.ts";
import type { SearchFilter } from "../backend/shapes.ts";
import { type FilterProps, isFiltering } from "../filters/filter.ts";
import { FilterBar } from "../filters/filter-bar.tsx";
import { mainInput } from "../shell/shortcuts.ts";
import { StudioLink } from "../studio/studio-link.tsx";
import { Button } from "../ui/button.tsx";
import { SearchInput, submitting } from "../ui/fields.tsx";
import { useTitle } from "../ui/page.tsx";
import { EmptyState, ErrorState, Skeleton } from "../ui/states.tsx";
import { OfferedBy } from "../viewer/passage-link.tsx";
import { WithSourcePanel } from "../viewer/with-source-panel.tsx";
import { countOf } from "../wording/quantities.ts";
import { DegradedNotice } from "./degraded-notice.tsx";
import { NoDocuments } from "./no-documents.tsx";
import { ResultList } from "./result-list.tsx";

const PAGE = 20;
const MOST_RESULTS = 100;

export function SearchPage() {
  const { q = "", collections, documents, from, to } = useSearch({ from: "/app/search" });
  const navigate = useNavigate();
  const [draft, setDraft] = useState({ of: q, text: q });
  if (draft.of !== q) setDraft({ of: q, text: q });
  useTitle(q ? `${q} · Search` : "Search");

  const filter = { collectionIds: collections?.split(","), sourceIds: documents?.split(","), from, to };
  function search({ collectionIds, sourceIds, ...days }: SearchFilter) {
    const sources = { collections: collectionIds?.join(","), documents: sourceIds?.join(",") };
    void navigate({ to: "/search", search: { q: draft.text.trim() || undefined, ...sources, ...days } });
  }

  return (
    <WithSourcePanel>
      <div className="relative min-h-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]">
        <div className="mx-auto flex max-w-3xl flex-col gap-4 px-4 py-6 md:px-8 md:py-10">
          <h1 className="font-semibold text-2xl tracking-tight">Search</h1>
          <search className="space-y-2">
            <form className="grid grid-cols-[1fr_auto] gap-2" onSubmit={submitting(() => search(filter))}>
              <SearchInput
                {...mainInput}
                label="Search your documents"
                className="h-11 rounded-xl shadow-xs md:text-base"
                autoFocus={!q}
                maxLength={4000}
                value={draft.text}
                onChange={(event) => setDraft({ of: q, text: event.target.value })}
              />
              <Button type="submit" variant="primary" className="h-11 rounded-xl">
                Search
              </Button>
            </form>
            <FilterBar filter={filter} onChange={search} />
          </search>
          <Results key={JSON.stringify([q, filter])} query={q.trim()} filter={filter} onChange={search} />
        </div>
      </div>
    </WithSourcePanel>
  );
}

function Results({ query, filter, onChange }: FilterProps & { query: string }) {
  const [topK, setTopK] = useState(PAGE);
  const status = useQuery(statusQuery).data;
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["search", query, filter, topK],
    queryFn: ({ signal }) => bodyOf(api.trace.$post({ json: { query, filter, topK } }, { init: { signal } })),
    enabled: query !== "",
    placeholderData: (fewer) => fewer,
    refetchOnWindowFocus: false,
  });

  if (status?.passages === 0 && !data?.results.length) return <NoDocuments />;
  if (!query) {
    return (
      <EmptyState icon={TextSearch} title="Find the exact passage">
        Search by keyword or by meaning, across everything you are allowed to read.
      </EmptyState>
    );
  }
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Skeleton lines={6} className="pt-4" />;

  const { results, degraded } = data;
  const clear = isFiltering(filter) && <Button onClick={() => onChange({})}>Search without filters</Button>;
  return (
    <>
      <DegradedNotice degraded={degraded} />
      <div className={results.length > 0 ? "flex items-center justify-between border-t pt-3" : "sr-only"}>
        <p role="status" className="text-muted text-xs">
          {countOf(results.length, "passage")}, best first
        </p>
        {results.length > 0 && <StudioLink question={query} />}
      </div>
      {results.length > 0 ? (
        <OfferedBy value={data.traceId}>
          <ResultList label="Results" results={results} />
        </OfferedBy>
      ) : (
        <EmptyState icon={SearchX} title="No passages found" action={clear}>
          {clear ? "Nothing matches within these filters." : "Try other words, or fewer."}
        </EmptyState>
      )}
      {(isPlaceholderData || (results.length === topK && topK < MOST_RESULTS)) && (
        <Button className="self-center" busy={isPlaceholderData} onClick={() => setTopK(topK + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}
