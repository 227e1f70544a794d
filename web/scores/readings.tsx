import type { ReactNode } from "react";
import { percent } from "../wording/measures.ts";
import { Measured } from "./marks.tsx";

/** Names on the left, and values on the right. */
export function Readings({ children }: { children: ReactNode }) {
  return <dl className="divide-y">{children}</dl>;
}

export function Reading({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex items-center justify-between gap-4 py-1.5">
      <dt className="text-muted">{label}</dt>
      <dd className="flex min-w-0 items-center gap-1.5 text-right font-medium tabular-nums">{children}</dd>
    </div>
  );
}

interface Props {
  label: string;
  value: number | null;
  format?(value: number): string;
}

export function NumberReading({ label, value, format = percent }: Props) {
  return (
    <Reading label={label}>
      <Measured value={value} format={format} />
    </Reading>
  );
}
