import { Card, Nothing } from "../observability/cards.tsx";
import { Meter } from "../scores/marks.tsx";
import { amount, percent } from "../wording/measures.ts";
import type { QualityReport } from "./queries.ts";
import { RepliesLink } from "./replies-link.tsx";
import { KINDS, toneOf } from "./wording.ts";

const COLOURS: Record<string, string> = { danger: "bg-red", caution: "bg-amber", neutral: "bg-slate" };

export function FailureModes({ failureModes }: Pick<QualityReport, "failureModes">) {
  const highest = Math.max(...failureModes.map(({ rate }) => rate));
  return (
    <Card title="Failure modes" aside={failureModes.length > 0 && "Share of all replies"}>
      {failureModes.length === 0 && <Nothing>Nothing went wrong in this period.</Nothing>}
      <ul className="-mx-2">
        {failureModes.map(({ mode, count, rate }) => (
          <li key={mode}>
            <RepliesLink kind={mode} className="block space-y-1 rounded-lg px-2 py-1.5 hover:bg-hover">
              <span className="flex gap-3 tabular-nums">
                <span className="min-w-0 flex-1 truncate">{KINDS[mode]}</span>
                <span className="text-muted">{amount(count)}</span>
                <span className="w-14 text-right font-medium">{percent(rate)}</span>
              </span>
              <Meter share={rate / highest} colour={COLOURS[toneOf(mode)]} />
            </RepliesLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
