import { X } from "lucide-react";
import { IconButton } from "../ui/button.tsx";
import { DateFilter } from "./date-filter.tsx";
import { type FilterProps, isFiltering } from "./filter.ts";
import { SourceFilter } from "./source-filter.tsx";

export function FilterBar(props: FilterProps) {
  return (
    <div className="flex min-w-0 items-center gap-1">
      <SourceFilter {...props} />
      <DateFilter {...props} />
      {isFiltering(props.filter) && (
        <IconButton label="Clear filters" onClick={() => props.onChange({})}>
          <X />
        </IconButton>
      )}
    </div>
  );
}
