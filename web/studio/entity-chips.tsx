import { Fragment } from "react";
import type { Entity } from "../backend/shapes.ts";
import { findLabels } from "./find-labels.ts";

interface Props {
  text: string;
  entities: Entity[];
  chosenId: string | undefined;
  onChoose(entity: Entity): void;
}

export function EntityChips({ text, entities, chosenId, onChoose }: Props) {
  return findLabels(text, entities).map(({ start, text, named }) =>
    named ? (
      <button
        key={start}
        type="button"
        title="Show on the canvas"
        aria-current={named.id === chosenId || undefined}
        className="rounded-md border border-line-strong bg-sunken px-1 text-start font-medium leading-6 hover:border-accent aria-[current]:border-accent aria-[current]:bg-mark"
        onClick={() => onChoose(named)}
      >
        {text}
      </button>
    ) : (
      <Fragment key={start}>{text}</Fragment>
    ),
  );
}
