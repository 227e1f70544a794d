import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "../ui/button.tsx";
import { Choice, SearchInput, Select } from "../ui/fields.tsx";
import { NoRows, Rows, Section } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { useDebounced } from "../ui/use-debounced.ts";
import { countOf } from "../wording/quantities.ts";
import { EntityRow } from "./entity-row.tsx";
import { TYPES } from "./entity-types.ts";
import { MergeDialog } from "./merge-dialog.tsx";
import { type EntityFilter, entitiesQuery, type ListedEntity } from "./queries.ts";

const PAGE = 20;

export function EntityList() {
  const [filter, setFilter] = useState<EntityFilter>({ text: "" });
  const [offset, setOffset] = useState(0);
  const [merging, setMerging] = useState<ListedEntity>();
  const query = useQuery(entitiesQuery({ ...filter, text: useDebounced(filter.text) }, PAGE, offset));
  const { data } = query;

  function narrow(change: Partial<EntityFilter>) {
    setFilter({ ...filter, ...change });
    setOffset(0);
  }
  const isNarrowed = Boolean(filter.text || filter.type || filter.merged);

  return (
    <Section
      title="All entities"
      description={data && `${countOf(data.total, "entity", "entities")}, the most mentioned first.`}
    >
      <div className="mb-3 grid grid-cols-2 items-center gap-2 md:grid-cols-[1fr_auto_auto]">
        <div className="col-span-2 md:col-span-1">
          <SearchInput
            label="Find a name"
            maxLength={200}
            value={filter.text}
            onChange={(event) => narrow({ text: event.target.value })}
          />
        </div>
        <Select
          aria-label="Type"
          value={filter.type ?? ""}
          onChange={(event) => narrow({ type: TYPES.find((type) => type === event.target.value) })}
        >
          <option value="">Every type</option>
          {TYPES.map((type) => (
            <option key={type}>{type}</option>
          ))}
        </Select>
        <Choice label="Merged only" checked={!!filter.merged} onChange={() => narrow({ merged: !filter.merged })} />
      </div>
      {!data ? (
        <Pending query={query} />
      ) : data.entities.length === 0 ? (
        <NoRows>{isNarrowed ? "No entity matches." : "Names show here once there are sources."}</NoRows>
      ) : (
        <Rows>
          {data.entities.map((entity) => (
            <EntityRow key={entity.id} entity={entity} onMerge={() => setMerging(entity)} />
          ))}
        </Rows>
      )}
      {data && (data.total > PAGE || offset > 0) && (
        <div className="mt-3 flex justify-end gap-2">
          <Button size="small" disabled={offset === 0} onClick={() => setOffset(offset - PAGE)}>
            Previous
          </Button>
          <Button size="small" disabled={offset + PAGE >= data.total} onClick={() => setOffset(offset + PAGE)}>
            Next
          </Button>
        </div>
      )}
      {merging && <MergeDialog entity={merging} onClose={() => setMerging(undefined)} />}
    </Section>
  );
}
