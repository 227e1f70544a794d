import { ScanEye, ShieldCheck, TriangleAlert } from "lucide-react";
import type { Reply } from "../backend/shapes.ts";
import { Badge } from "../ui/notice.tsx";
import { Popover } from "../ui/popover.tsx";

const LEVELS = {
  grounded: {
    label: "Grounded",
    tone: "good",
    icon: ShieldCheck,
    meaning: "This is quoted from your documents, and TracePilot is confident that it answers the question.",
  },
  review: {
    label: "Check the sources",
    tone: "caution",
    icon: ScanEye,
    meaning:
      "This comes from your documents, but may not be the whole answer or the right one. Open the citations before you rely on it.",
  },
  warning: {
    label: "Not fully supported",
    tone: "danger",
    icon: TriangleAlert,
    meaning:
      "The model wrote things that the sources do not support. Check every sentence and figure against its citation.",
  },
} as const;

export function TrustBadge({ trust }: { trust: NonNullable<Reply["trust"]> }) {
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
    </Popover>
  );
}
