import { getRelativeCoordinate, usePlotArea, useXAxisInverseDataSnapScale } from "recharts";

/** For the chart: its lines and their dots let a press through to the area beneath. */
export const PICKABLE = "*:cursor-pointer [&_:is(circle,line,.recharts-curve)]:pointer-events-none";

/** Picks the point nearest to a press. The chart's own handler knows only the hovered one, and a tap has none. */
export function PickArea({ onPick }: { onPick(time: string): void }) {
  const [area, timeAt] = [usePlotArea(), useXAxisInverseDataSnapScale()];
  if (!area || !timeAt) return null;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut to rows that the page's links also lead to
    <rect
      {...area}
      fill="transparent"
      onClick={(event) => onPick(String(timeAt(area.x + getRelativeCoordinate(event).relativeX)))}
    />
  );
}
