import { ChevronLeft, ChevronRight, LocateFixed, ZoomIn, ZoomOut } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../ui/button.tsx";
import { Input } from "../../ui/fields.tsx";

/** Of the width that fits. */
const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];

interface StepperProps {
  page: number;
  pageCount: number;
  onTurn(page: number): void;
  /** Absent when there is no highlight to go back to. */
  onReturn?(): void;
}

export function PageStepper({ page, pageCount, onTurn, onReturn }: StepperProps) {
  const [typed, setTyped] = useState<string>();
  function turnToTyped() {
    if (typed && /^\d+$/.test(typed.trim())) onTurn(Number(typed));
    setTyped(undefined);
  }
  return (
    <div className="flex items-center gap-0.5">
      <IconButton label="Previous page" aria-disabled={page <= 1} onClick={() => onTurn(page - 1)}>
        <ChevronLeft />
      </IconButton>
      <Input
        aria-label={`Page, of ${pageCount}`}
        inputMode="numeric"
        enterKeyHint="go"
        className="h-8 w-13 px-1 text-center tabular-nums"
        value={typed ?? page}
        onChange={({ target }) => setTyped(target.value)}
        onFocus={({ target }) => target.select()}
        onBlur={turnToTyped}
        onKeyDown={({ key }) => key === "Enter" && turnToTyped()}
      />
      <span aria-hidden className="whitespace-nowrap ps-1 text-muted tabular-nums">
        of {pageCount.toLocaleString("en")}
      </span>
      <IconButton label="Next page" aria-disabled={page >= pageCount} onClick={() => onTurn(page + 1)}>
        <ChevronRight />
      </IconButton>
      {onReturn && (
        <IconButton label="Go to the highlight" onClick={onReturn}>
          <LocateFixed />
        </IconButton>
      )}
    </div>
  );
}

export function ZoomControl({ zoom, onZoom }: { zoom: number; onZoom(zoom: number): void }) {
  const [smaller, larger] = [ZOOMS.findLast((step) => step < zoom), ZOOMS.find((step) => step > zoom)];
  return (
    <div className="flex items-center">
      <IconButton label="Zoom out" aria-disabled={!smaller} onClick={() => onZoom(smaller ?? zoom)}>
        <ZoomOut />
      </IconButton>
      <Button
        variant="ghost"
        size="small"
        title="Fit the width"
        className="w-12 tabular-nums"
        onClick={() => onZoom(1)}
      >
        {zoom * 100}%<span className="sr-only">. Fit the width</span>
      </Button>
      <IconButton label="Zoom in" aria-disabled={!larger} onClick={() => onZoom(larger ?? zoom)}>
        <ZoomIn />
      </IconButton>
    </div>
  );
}
