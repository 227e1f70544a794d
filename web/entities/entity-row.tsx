import { Merge, Split } from "lucide-react";
import { Button, IconButton } from "../ui/button.tsx";
import { countOf } from "../wording/quantities.ts";
import { ICONS } from "./entity-types.ts";
import { type ListedEntity, routes, useDecision } from "./queries.ts";

type Spelling = ListedEntity["spellings"][number];

const REASONS = {
  alias: "a source equates them",
  abbreviation: "one abbreviates the other",
  embedding: "they embed alike",
  model: "a model judged them the same",
  admin: "an admin merged them",
};

export const summaryOf = ({ type, chunks }: ListedEntity) => `${type} · ${countOf(chunks, "passage")}`;

export function EntityRow({ entity, onMerge }: { entity: ListedEntity; onMerge(): void }) {
  const { label, type, spellings } = entity;
  const Icon = ICONS[type];
  const ways = spellings.reduce((sum, { variants }) => sum + 1 + variants.length, 0);
  return (
    <li className="flex items-start gap-3 px-4 py-3">
      <div className="grid h-9 w-8 shrink-0 place-items-center text-muted">
        <Icon />
      </div>
      <div className="min-w-0 flex-1">
        <div className="truncate font-medium">{label}</div>
        {ways === 1 ? (
          <div className="mt-0.5 text-muted text-xs">{summaryOf(entity)}</div>
        ) : (
          <details className="mt-0.5">
            <summary className="text-muted text-xs">
              {summaryOf(entity)} · {ways} spellings
            </summary>
            <ul className="mt-2 grid gap-2 border-l pl-3">
              {spellings.map((spelling) => (
                <SpellingRow key={spelling.key} spelling={spelling} among={spellings} />
              ))}
            </ul>
          </details>
        )}
      </div>
      <IconButton label={`Merge ${label} with another`} onClick={onMerge}>
        <Merge />
      </IconButton>
    </li>
  );
}

function SpellingRow({ spelling, among }: { spelling: Spelling; among: Spelling[] }) {
  const { key, label, variants, chunks, joined } = spelling;
  const split = useDecision(() => routes.split.$post({ json: { key } }));
  const facts = [
    chunks > 0 && countOf(chunks, "passage"),
    variants.length > 0 && `also written ${variants.join(", ")}`,
    joined && `joins ${among.find((other) => other.key === joined.to)?.label ?? joined.to}: ${REASONS[joined.by]}`,
    joined?.similarity && `similarity ${joined.similarity.toFixed(2)}`,
  ];
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <div className="wrap-anywhere min-w-0 flex-1 basis-40">
        {label}
        <div className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</div>
      </div>
      {among.length > 1 && (
        <Button size="small" variant="ghost" aria-label={`Split off ${label}`} {...split}>
          <Split /> Split off
        </Button>
      )}
    </li>
  );
}
