import { useQuery } from "@tanstack/react-query";
import { useMe } from "../backend/queries.ts";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { Page } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { DecisionList, PairList } from "./decisions.tsx";
import { EntityList } from "./entity-list.tsx";
import { type Review, reviewQuery } from "./queries.ts";

export function EntitiesPage() {
  return useMe().role === "admin" ? <Entities /> : <NotAllowedPage />;
}

function Entities() {
  const review = useQuery(reviewQuery);
  const { data } = review;
  return (
    <Page title="Entities" description="The people and things in the sources you may read, and how each is spelled.">
      {data ? (
        <>
          <MergeCounts merges={data.merges} />
          {data.pairs.length > 0 && <PairList pairs={data.pairs} total={data.merges.forReview} />}
          <EntityList />
          {data.decisions.length > 0 && <DecisionList decisions={data.decisions} />}
        </>
      ) : (
        <Pending query={review} />
      )}
    </Page>
  );
}

function MergeCounts({ merges }: Pick<Review, "merges">) {
  const tiers = {
    "Merged by spelling": merges.spelling,
    "By embedding": merges.embedding,
    "By a model": merges.model,
    "By admins": merges.admin,
  };
  return (
    <dl className="grid grid-cols-2 gap-3 md:grid-cols-4">
      {Object.entries(tiers).map(([tier, count]) => (
        <div key={tier} className="rounded-xl border bg-raised px-4 py-3">
          <dt className="text-muted text-xs">{tier}</dt>
          <dd className="mt-1 font-semibold text-xl tabular-nums">{count.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}
