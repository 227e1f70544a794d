import { ScanEye, ShieldCheck, TriangleAlert } from "lucide-react";
import type { Reply } from "../backend/shapes.ts";
import { Badge } from "../ui/notice.tsx";
import { Popover } from "../ui/popover.tsx";

const LEVELS = {
  grounded: {
    label: "Grounded",
    tone: "good",
    icon: ShieldCheck,
    meaning:
      "The answer is supported by its cited sources: every claim checks out, and it very likely answers the question.",
  },
  review: {
    label: "Check the sources",
    tone: "caution",
    icon: ScanEye,
    meaning: "Some claims may need checking. Open the citations before you rely on it.",
  },
  warning: {
    label: "Not fully supported",
    tone: "danger",
    icon: TriangleAlert,
    meaning: "Support from the sources is limited. Verify the details.",
  },
} as const;

export function TrustBadge({ trust, doubts = [] }: { trust: NonNullable<Reply["trust"]>; doubts?: string[] }) {
  const { label, tone, icon: Icon, meaning } = LEVELS[trust];
  return (
    <Popover
      label={label}
      trigger={
        <button type="button" title="What does this mean?" className="flex shrink-0 rounded-full">
          <Badge tone={tone}>
            <Icon /> {label}
          </Badge>
        </button>
      }
    >
      <p className="p-2 leading-6">{meaning}</p>
      {doubts.length > 0 && (
        <ul aria-label="Doubts" className="wrap-anywhere list-disc space-y-1 ps-7 pe-2 pb-2 text-muted leading-6">
          {[...new Set(doubts)].map((doubt) => (
            <li key={doubt}>{doubt}</li>
          ))}
        </ul>
      )}
    </Popover>
  );
}
