import { createContext, type ReactNode, use } from "react";
import type { Citation, Claim, Reply } from "../backend/shapes.ts";
import { PassageLink } from "../viewer/passage-link.tsx";
import { titleAndLocation } from "../wording/places.ts";
import { DoubtMark, doubtAbout } from "./doubt-mark.tsx";

export const CHIP =
  "inline-grid h-5 min-w-5 place-items-center rounded-md bg-accent-soft px-1 font-semibold text-accent text-xs tabular-nums";

/** How a claim's words are shown. */
export const ClaimText = createContext((text: string): ReactNode => text);

/** A paragraph or list item: the claim that opens it, and those that follow on. */
interface Line {
  key: number;
  claims: (Claim & { key: number })[];
}

function runsOf(claims: Claim[]): { key: number; isList: boolean; lines: Line[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [key, claim] of claims.entries()) {
    const run = runs.at(-1);
    const line = { key, claims: [{ ...claim, key }] };
    if (run && claim.layout === "continues") run.lines.at(-1)?.claims.push(...line.claims);
    else if (run?.isList && claim.layout === "item") run.lines.push(line);
    else runs.push({ key, isList: claim.layout === "item", lines: [line] });
  }
  return runs;
}

export function Claims({ claims, citations }: Pick<Reply, "claims" | "citations">) {
  const show = use(ClaimText);
  const lineOf = (line: Line, Tag: "p" | "li") => (
    <Tag key={line.key} dir="auto">
      {line.claims.map((claim) => (
        <span key={claim.key}>
          {claim.lead && <span className="text-muted">{show(claim.lead)}: </span>}
          <span className={doubtAbout(claim)?.underline}>{show(claim.claim)}</span>
          {[...new Set(claim.citations)].map((position) => (
            <Chip key={position} number={position + 1} citation={citations[position]} />
          ))}
          <DoubtMark claim={claim} citations={citations} />{" "}
        </span>
      ))}
    </Tag>
  );
  return (
    <div className="space-y-3 text-base leading-7">
      {runsOf(claims).map(({ key, isList, lines }) =>
        isList ? (
          <ul key={key} className="list-disc space-y-1.5 ps-5 marker:text-muted">
            {lines.map((line) => lineOf(line, "li"))}
          </ul>
        ) : (
          lines.map((line) => lineOf(line, "p"))
        ),
      )}
    </div>
  );
}

export function Chip({ number, citation }: { number: number; citation: Citation | undefined }) {
  if (!citation) return null;
  return (
    // The word joiner keeps a chip from starting a line by itself.
    <span className="whitespace-nowrap">
      {"\u2060"}
      <PassageLink
        place={citation}
        aria-label={`Citation ${number}: ${titleAndLocation(citation)}`}
        title={titleAndLocation(citation)}
        className={`${CHIP} relative -top-px ms-1 after:absolute after:-inset-y-2 after:-inset-x-0.5 hover:bg-brand hover:text-white aria-[current]:bg-brand aria-[current]:text-white`}
      >
        {number}
      </PassageLink>
    </span>
  );
}
