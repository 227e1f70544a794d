import { CircleHelp, CircleX } from "lucide-react";
import type { Citation, Claim } from "../backend/shapes.ts";
import { Badge } from "../ui/notice.tsx";
import { Popover, PopoverClose } from "../ui/popover.tsx";
import { PassageLink } from "../viewer/passage-link.tsx";
import { titleAndLocation } from "../wording/places.ts";
import { readableQuote } from "../wording/quotes.ts";

const DOUBTS = {
  unsupported: {
    name: "Unsupported",
    tone: "caution",
    icon: CircleHelp,
    underline: "underline decoration-2 decoration-caution decoration-dotted underline-offset-4",
    reason: "Its sources do not say this.",
  },
  contradicted: {
    name: "Contradicted",
    tone: "danger",
    icon: CircleX,
    underline: "underline decoration-danger decoration-wavy underline-offset-4",
    reason: "Its sources say otherwise.",
  },
} as const;

export function doubtAbout({ label }: Claim) {
  return label && label !== "entailed" ? DOUBTS[label] : undefined;
}

/** Follows a doubtful claim, and opens the reason and the evidence. `citations` are the reply's. */
export function DoubtMark({ claim, citations }: { claim: Claim; citations: Citation[] }) {
  const doubt = doubtAbout(claim);
  if (!doubt) return null;
  const evidence = [...new Set(claim.citations)].flatMap((position) => citations[position] ?? []);
  return (
    <Popover
      label={`${doubt.name} claim`}
      trigger={
        <button type="button" title="See why" className="ms-1.5 inline-flex rounded-full align-middle">
          <Badge tone={doubt.tone} className="px-2">
            <doubt.icon /> {doubt.name}
          </Badge>
        </button>
      }
    >
      <p className="wrap-anywhere p-2 font-medium leading-6">{claim.reason ?? doubt.reason}</p>
      <p className="px-2 pb-1 text-muted text-xs">
        {evidence.length > 0 ? "Checked against" : "No passage was found for it."}
      </p>
      {evidence.map((citation) => (
        <PopoverClose key={`${citation.chunkId} ${citation.charStart} ${citation.charEnd}`} asChild>
          <PassageLink place={citation} className="block rounded-lg p-2 hover:bg-hover">
            <q dir="auto" className="wrap-anywhere line-clamp-6">
              {readableQuote(citation.quote)}
            </q>
            <span className="mt-1 block truncate text-muted text-xs">{titleAndLocation(citation)}</span>
          </PassageLink>
        </PopoverClose>
      ))}
    </Popover>
  );
}
