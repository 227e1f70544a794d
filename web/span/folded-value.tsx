import { type ReactNode, useMemo, useState } from "react";
import { MarkedText } from "../viewer/marked-text.tsx";
import { countOf } from "../wording/quantities.ts";
import { changesIn } from "./changes.ts";
import { asText } from "./loose.ts";

const CHARACTERS_IN_A_LINE = 55;
/** Colouring takes an element for each token. */
const LONGEST_COLOURED = 30_000;
export const TEXT_BUTTON = "rounded-sm py-1 font-medium text-accent text-xs hover:underline";

/** Text as it is, and anything else as JSON. What differs from `other` is marked. */
export function FoldedValue({ value, other, lines = 16 }: { value: unknown; other?: unknown; lines?: number }) {
  const [isOpen, setOpen] = useState(false);
  const whole = asText(value);
  const head = whole
    .slice(0, lines * CHARACTERS_IN_A_LINE)
    .split("\n", lines)
    .join("\n");
  const isLong = whole.length > head.length + 80;
  const text = isLong && !isOpen ? head : whole;
  const isJson = typeof value !== "string";
  const otherText = other === undefined ? whole : asText(other);
  const marks = useMemo(() => (otherText === whole ? [] : changesIn(whole, otherText)), [whole, otherText]);

  return (
    <div className="min-w-0">
      <div
        dir={isJson ? "ltr" : "auto"}
        className={`wrap-anywhere whitespace-pre-wrap ${isJson ? "font-mono text-xs leading-5" : "leading-6"}`}
      >
        {marks.length > 0 ? (
          <MarkedText text={whole} marks={marks} range={{ start: 0, end: text.length }} />
        ) : isJson && text.length < LONGEST_COLOURED ? (
          coloured(text)
        ) : (
          text || <span className="text-muted">Empty</span>
        )}
        {text !== whole && "…"}
      </div>
      {isLong && (
        <button type="button" aria-expanded={isOpen} className={TEXT_BUTTON} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show less" : `Show all ${countOf(whole.length, "character")}`}
          {marks.some(({ end }) => end > text.length) && ", with more differences"}
        </button>
      )}
    </div>
  );
}

function coloured(json: string): ReactNode[] {
  return [...json.matchAll(/("(?:[^"\\]|\\.)*"?)(:)?|[^"]+/g)].map(({ 0: token, 1: quoted, 2: colon, index }) =>
    quoted ? (
      <span key={index} className={colon ? "text-accent" : "text-good"}>
        {token}
      </span>
    ) : (
      token
    ),
  );
}
