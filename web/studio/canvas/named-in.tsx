import { Fragment } from "react";
import type { Entity } from "../../backend/shapes.ts";
import { findLabels } from "../find-labels.ts";

/** A sentence, with the names that it links picked out. */
export function NamedIn({ text, entities }: { text: string; entities: Entity[] }) {
  return findLabels(text, entities).map(({ start, text, named }) =>
    named ? (
      <b key={start} className="font-semibold text-accent">
        {text}
      </b>
    ) : (
      <Fragment key={start}>{text}</Fragment>
    ),
  );
}
