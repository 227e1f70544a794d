import type { SearchFilter } from "../backend/shapes.ts";

export interface FilterProps {
  filter: SearchFilter;
  onChange(filter: SearchFilter): void;
}

export function isFiltering(filter: SearchFilter): boolean {
  return Object.values(filter).some((value) => value?.length);
}
