import type { SpanRow } from "../backend/shapes.ts";
import { duration } from "../wording/measures.ts";

/** The stretch of time that the bars are drawn across. */
export type Stretch = Pick<SpanRow, "startTime" | "durationMs">;

export const COLUMNS =
  "grid h-full grid-cols-[minmax(0,1fr)_4rem_24%] items-center pr-3 @lg:grid-cols-[minmax(0,1fr)_4.5rem_44%]";

/** 1, 2 or 5 of some power of ten, in the unit that it will be read in. */
function stepFor(ms: number): number {
  const unit = [3_600_000, 60_000].find((size) => ms / 5 >= size) ?? 1;
  const rough = ms / 5 / unit;
  const power = 10 ** Math.floor(Math.log10(rough));
  return ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power * unit;
}

/** The distance between ticks, as a share of the stretch. */
export const tickShare = ({ durationMs }: Stretch) => (durationMs > 0 ? stepFor(durationMs) / durationMs : 1);

export function TimeAxis({ stretch }: { stretch: Stretch }) {
  const share = tickShare(stretch);
  // A label any nearer the end would be cut off.
  const ticks = [0, 1, 2, 3, 4].filter((tick) => tick * share < 0.92);
  return (
    <div
      aria-hidden
      className="h-7 shrink-0 overflow-hidden border-y bg-sunken text-muted text-xs [scrollbar-gutter:stable]"
    >
      <div className={COLUMNS}>
        <span className="pl-4">Span</span>
        <span className="pr-3 text-right">Time</span>
        <div className="relative h-full">
          {ticks.map((tick) => (
            <span
              key={tick}
              className={`absolute inset-y-0 flex items-center whitespace-nowrap border-l pl-1 tabular-nums ${tick > 0 ? "@max-lg:hidden" : ""}`}
              style={{ left: `${tick * share * 100}%` }}
            >
              {tick === 0 ? "0" : duration(tick * share * stretch.durationMs)}
            </span>
          ))}
          <span className="absolute inset-y-0 right-0 flex @lg:hidden items-center">
            {duration(stretch.durationMs)}
          </span>
        </div>
      </div>
    </div>
  );
}
