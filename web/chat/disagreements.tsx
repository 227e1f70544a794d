import { TriangleAlert } from "lucide-react";
import type { Reply } from "../backend/shapes.ts";
import { Badge } from "../ui/notice.tsx";
import { provenanceOf } from "../wording/places.ts";
import { Chip } from "./claims.tsx";

const HEADINGS = {
  figure: "Your sources give different figures",
  date: "Your sources give different dates",
  name: "Your sources give different names",
  negation: "Your sources contradict each other",
};

export function Disagreements({ reply: { disagreements = [], citations } }: { reply: Reply }) {
  return disagreements.map(({ about, sides }) => (
    <div key={sides.map((side) => side.citation).join()} role="note" className="overflow-hidden rounded-xl border">
      <p className="flex items-center gap-2.5 bg-caution-soft px-3.5 py-2 font-medium text-caution">
        <TriangleAlert /> {HEADINGS[about]}
      </p>
      <ul className="grid divide-y sm:grid-cols-2 sm:divide-x sm:divide-y-0">
        {sides.map(({ says, isArchived, citation: position }) => {
          const citation = citations[position];
          return (
            <li key={position} className="min-w-0 space-y-1 px-3.5 py-2.5">
              <p dir="auto" className="break-words font-medium text-base">
                {says}
                <Chip number={position + 1} citation={citation} />
              </p>
              <p className="flex min-h-6 flex-wrap items-center gap-x-2 text-muted text-xs">
                <span className="min-w-0 break-words">{citation && provenanceOf(citation)}</span>
                {isArchived && <Badge>Archived</Badge>}
              </p>
            </li>
          );
        })}
      </ul>
    </div>
  ));
}
