import { Calendar } from "lucide-react";
import { useState } from "react";
import type { SearchFilter } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/fields.tsx";
import { Popover, PopoverClose } from "../ui/popover.tsx";
import { documentDate } from "../wording/dates.ts";
import type { FilterProps } from "./filter.ts";
import { FilterButton } from "./filter-button.tsx";

const DAY_MS = 86_400_000;

function presets(): { label: string; from: string | undefined }[] {
  const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);
  return [
    { label: "Any date", from: undefined },
    { label: "Past week", from: daysAgo(7) },
    { label: "Past month", from: daysAgo(30) },
    { label: "Past year", from: daysAgo(365) },
  ];
}

function summaryOf({ from, to }: SearchFilter): string {
  if (to) return from ? `${documentDate(from)} – ${documentDate(to)}` : `Until ${documentDate(to)}`;
  return presets().find((preset) => preset.from === from)?.label ?? `Since ${documentDate(from ?? "")}`;
}

export function DateFilter({ filter, onChange }: FilterProps) {
  const summary = summaryOf(filter);
  return (
    <Popover
      label="Filter by date"
      trigger={
        <FilterButton
          icon={Calendar}
          isSet={Boolean(filter.from || filter.to)}
          aria-label={`Filter by date: ${summary}`}
        >
          {summary}
        </FilterButton>
      }
    >
      {presets().map(({ label, from }) => (
        <PopoverClose key={label} asChild>
          <Button
            variant="ghost"
            className="justify-start px-2 font-normal text-ink"
            onClick={() => onChange({ ...filter, from, to: undefined })}
          >
            {label}
          </Button>
        </PopoverClose>
      ))}
      <CustomRange filter={filter} onChange={onChange} />
    </Popover>
  );
}

/** Applied by a button, because a date that is half typed is already a valid one, in the year 2. */
function CustomRange({ filter, onChange }: FilterProps) {
  const [from, setFrom] = useState(filter.from ?? "");
  const [to, setTo] = useState(filter.to ?? "");
  const isBackwards = from !== "" && to !== "" && from > to;
  const day = { type: "date", max: "9999-12-31", className: "px-2" };
  return (
    <div className="mt-2 grid grid-cols-2 gap-2 border-t p-1 pt-3">
      <Field label="From" {...day} value={from} onChange={(event) => setFrom(event.target.value)} />
      <Field label="To" {...day} value={to} onChange={(event) => setTo(event.target.value)} />
      {isBackwards && <p className="col-span-2 text-danger text-xs">The first day is after the last.</p>}
      <PopoverClose asChild>
        <Button
          className="col-span-2"
          disabled={isBackwards}
          onClick={() => onChange({ ...filter, from: from || undefined, to: to || undefined })}
        >
          Apply
        </Button>
      </PopoverClose>
    </div>
  );
}
