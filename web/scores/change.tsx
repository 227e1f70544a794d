import { amount } from "../wording/measures.ts";

/** A difference between two shares. */
export const points = (share: number) => `${amount(Math.round(share * 1000) / 10)} pts`;

interface Props {
  by: number | null;
  format(size: number): string;
  /** Which way is for the better. Left out, neither is. */
  better?: "higher" | "lower";
}

export function Change({ by, format, better }: Props) {
  if (by === null) return <span className="text-muted">–</span>;
  const size = format(Math.abs(by));
  if (size === format(0)) return <span className="text-muted">No change</span>;
  const colour = !better ? "text-muted" : by > 0 === (better === "higher") ? "text-good" : "text-danger";
  return (
    <span className={`font-medium ${colour}`}>
      {by > 0 ? "+" : "−"}
      {size}
    </span>
  );
}
