import { useNavigate, useSearch } from "@tanstack/react-router";
import { CircleAlert, X } from "lucide-react";
import { mainInput } from "../shell/shortcuts.ts";
import { useDraft } from "../shell/use-draft.ts";
import { Button } from "../ui/button.tsx";
import { SearchInput, Select } from "../ui/fields.tsx";

export const RANGES = {
  "1h": { label: "Last hour", hours: 1 },
  "24h": { label: "Last 24 hours", hours: 24 },
  "7d": { label: "Last 7 days", hours: 7 * 24 },
  "30d": { label: "Last 30 days", hours: 30 * 24 },
};
const SET = "border-transparent bg-accent-soft text-accent hover:bg-accent-soft";

export function TraceFilters({ environments }: { environments: string[] }) {
  const filter = useSearch({ from: "/app/traces/$projectId" });
  const navigate = useNavigate({ from: "/traces/$projectId" });
  const change = (changes: typeof filter, replace = false) =>
    navigate({ search: (others) => ({ ...others, ...changes, cursor: undefined }), replace });
  const [text, setText] = useDraft(filter.q ?? "", (q) => change({ q }, true));
  const choices = [...new Set([...environments, ...(filter.environment ? [filter.environment] : [])])];

  return (
    <search className="flex flex-wrap gap-2">
      <div className="min-w-0 flex-1 basis-72">
        <SearchInput
          {...mainInput}
          label="Find by name, session, user or id"
          maxLength={500}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </div>
      {(["session", "user"] as const).map(
        (field) =>
          filter[field] && (
            <Button
              key={field}
              className={`max-w-64 ${SET}`}
              title="Remove this filter"
              onClick={() => change({ [field]: undefined })}
            >
              <span className="truncate first-letter:uppercase">
                {field}: {filter[field]}
              </span>
              <X />
            </Button>
          ),
      )}
      {choices.length > 0 && (
        <Select
          aria-label="Environment"
          className="max-w-48"
          value={filter.environment ?? ""}
          onChange={(event) => change({ environment: event.target.value })}
        >
          <option value="">Any environment</option>
          {choices.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </Select>
      )}
      <Select
        aria-label="Time range"
        value={filter.range ?? ""}
        onChange={(event) => change({ range: event.target.value as typeof filter.range })}
      >
        <option value="">Any time</option>
        {Object.entries(RANGES).map(([value, { label }]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      <Button
        aria-pressed={Boolean(filter.errors)}
        className={filter.errors && SET}
        onClick={() => change({ errors: filter.errors ? undefined : "true" })}
      >
        <CircleAlert /> Errors only
      </Button>
    </search>
  );
}
