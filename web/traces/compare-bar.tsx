import { Link } from "@tanstack/react-router";
import { Columns2, X } from "lucide-react";
import type { TraceSummary } from "../backend/shapes.ts";
import { Button, IconButton } from "../ui/button.tsx";

interface Props {
  projectId: string;
  picked: TraceSummary[];
  onClear(): void;
}

export function CompareBar({ projectId, picked, onClear }: Props) {
  const [earlier, later] = picked.toSorted((a, b) => a.startTime - b.startTime);
  return (
    <div className="sticky bottom-4 z-10 flex h-12 items-center gap-3 self-center rounded-xl border bg-raised pr-2 pl-4 shadow-lg motion-safe:animate-appear">
      <p role="status">{later ? "Two runs picked" : "Pick one more run to compare"}</p>
      {earlier && later && (
        <Button asChild variant="primary" size="small">
          <Link
            to="/traces/$projectId/$traceId/compare/$otherId"
            params={{ projectId, traceId: earlier.traceId, otherId: later.traceId }}
          >
            <Columns2 /> Compare
          </Link>
        </Button>
      )}
      <IconButton label="Clear the picks" onClick={onClear}>
        <X />
      </IconButton>
    </div>
  );
}
