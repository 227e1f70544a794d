import { ChevronLeft, ChevronRight } from "lucide-react";
import { IconButton } from "./button.tsx";

interface Props {
  /** From 1. */
  page: number | undefined;
  pageSize: number;
  total: number;
  onTurn(page: number): void;
}

export function Pager({ pageSize, total, onTurn, ...props }: Props) {
  const page = props.page || 1;
  const last = Math.max(1, Math.ceil(total / pageSize));
  const shown = page > last ? "None" : `${(page - 1) * pageSize + 1}–${Math.min(page * pageSize, total)}`;
  if (total === 0) return null;
  return (
    <div className="mt-2 flex items-center gap-1 text-muted text-xs">
      <p className="mr-auto px-1 tabular-nums">
        {shown} of {total.toLocaleString("en")}
      </p>
      <IconButton label="Previous page" disabled={page === 1} onClick={() => onTurn(Math.min(last, page - 1))}>
        <ChevronLeft />
      </IconButton>
      <IconButton label="Next page" disabled={page >= last} onClick={() => onTurn(page + 1)}>
        <ChevronRight />
      </IconButton>
    </div>
  );
}
