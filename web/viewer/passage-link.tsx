import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Place } from "../backend/shapes.ts";

interface Props {
  place: Place;
  className: string;
  title?: string;
  "aria-label"?: string;
  children: ReactNode;
}

/** Opens the passage beside the current page. While it is open, the link has `aria-current`. */
export function PassageLink({ place, ...props }: Props) {
  const passage = {
    source: place.sourceId,
    version: place.sourceVersionId,
    // As text, because the router compares them with the address to tell whether the link is current.
    start: String(place.charStart),
    end: String(place.charEnd),
  };
  return (
    <Link
      to="."
      search={(others: object) => ({ ...others, ...passage })}
      resetScroll={false}
      preload={false}
      {...props}
    />
  );
}
