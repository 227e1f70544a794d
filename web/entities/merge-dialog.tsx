import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { Choice, Choices, SearchInput, submitting } from "../ui/fields.tsx";
import { FormError } from "../ui/notice.tsx";
import { useDebounced } from "../ui/use-debounced.ts";
import { summaryOf } from "./entity-row.tsx";
import { entitiesQuery, type ListedEntity, refreshEntities, routes } from "./queries.ts";

const OFFERED = 6;

export function MergeDialog({ entity, onClose }: { entity: ListedEntity; onClose(): void }) {
  const [text, setText] = useState("");
  const { data, error } = useQuery(entitiesQuery({ text: useDebounced(text) }, OFFERED));
  const others = data?.entities.filter((other) => other.id !== entity.id);
  const merge = useMutation({
    async mutationFn(secondKey: string) {
      if (!secondKey) throw new Error("Choose the entity to merge it with.");
      await routes.merge.$post({ json: { firstKey: entity.key, secondKey } });
      await refreshEntities();
    },
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={`Merge “${entity.label}”`}
      description="Search will take the two for one thing. You can undo it."
      onClose={onClose}
    >
      <form className="space-y-3" onSubmit={submitting((field) => merge.mutate(field("other")))}>
        <SearchInput
          label="Find the other name"
          maxLength={200}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <FormError error={error} />
        <Choices legend="Merge with">
          {others?.map((other) => (
            <Choice
              key={other.id}
              type="radio"
              name="other"
              value={other.key}
              label={other.label}
              // Two people may share a name.
              detail={other.key.includes("@") ? `${summaryOf(other)} · ${other.key}` : summaryOf(other)}
            />
          ))}
          {others?.length === 0 && <p className="px-2 py-1.5 text-muted">No other entity matches.</p>}
        </Choices>
        <FormActions label="Merge" mutation={merge} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
