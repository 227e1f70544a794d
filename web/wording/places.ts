import type { Place } from "../backend/shapes.ts";
import { documentDate } from "./dates.ts";

/** "Price list, page 3". A reply that an earlier version stored has no locations. */
export function titleAndLocation({ title, location }: Pick<Place, "title" | "location">): string {
  return location ? `${title}, ${location.label}` : title;
}

/** "2 Mar 2026 · prices.pdf · page 3". It stands below the headings, so it repeats none. */
export function provenanceOf({ date, externalId, location }: Place): string {
  const within = location?.heading ? location.attachment : location?.label;
  return [documentDate(date), externalId, within].filter(Boolean).join(" · ");
}
