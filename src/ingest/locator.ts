import type { Anchor, Location } from "../text/document.ts";

export type Locator = (position: number) => Location | undefined;

/** Gives the location of the last anchor at or before a position. The positions asked for must not decrease. */
export function locatorOf(anchors: Anchor[] = []): Locator {
  let next = 0;
  let current: Location | undefined;
  return (position) => {
    for (let anchor = anchors[next]; anchor && anchor.start <= position; anchor = anchors[++next]) {
      const { start: _, ...location } = anchor;
      current = location;
    }
    return current;
  };
}

/** Text runs on from page to page, but not from one slide, sheet or attachment to the next. */
export function isSamePart(a: Location | undefined, b: Location | undefined): boolean {
  return a?.attachment === b?.attachment && a?.slide === b?.slide && a?.sheet === b?.sheet;
}
