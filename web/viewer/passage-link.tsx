import { Link } from "@tanstack/react-router";
import { createContext, type MouseEvent, type MouseEventHandler, type ReactNode, use } from "react";
import { api } from "../backend/client.ts";
import type { Place } from "../backend/shapes.ts";

/** The trace of the search or reply that offers the passages. Opening one is counted towards its quality. */
export const OfferedBy = createContext<string | undefined>(undefined);

interface Props {
  place: Place;
  className: string;
  title?: string;
  "aria-label"?: string;
  onClick?: MouseEventHandler;
  children: ReactNode;
}

/** Opens the passage beside the current page. While it is open, the link has `aria-current`. */
export function PassageLink({ place, onClick, ...props }: Props) {
  const traceId = use(OfferedBy);
  function countClick(event: MouseEvent) {
    onClick?.(event);
    // A lost count is of no concern to the reader.
    if (traceId) api.clicks.$post({ json: { traceId, chunkId: place.chunkId } }).catch(() => {});
  }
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
      search={(others: object): object => ({ ...others, ...passage })}
      resetScroll={false}
      preload={false}
      onClick={countClick}
      {...props}
    />
  );
}
