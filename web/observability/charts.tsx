import type { ReactNode } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { amount } from "../wording/measures.ts";
import { Card, Key, Nothing } from "./cards.tsx";
import { PICKABLE, PickArea } from "./pick-area.tsx";

type Point<Field extends string> = { time: string } & Record<Field, number | null>;

interface Props<Field extends string> {
  title: string;
  hours: Point<NoInfer<Field>>[];
  /** Each field's label. */
  series: Record<Field, string>;
  /** Each field's colour, by its name in the theme. */
  colours?: Record<Field, string>;
  /** The points are days already. */
  isDaily?: boolean;
  /** A point was pressed, or the bar of one of its fields. */
  onPick?(time: string, field?: Field): void;
}

export const asDay = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
export const asHour = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const asDayAndHour = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const compact = new Intl.NumberFormat("en", { notation: "compact" });
const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };

const coversDays = (hours: unknown[]) => hours.length > 48;
const dayOf = ({ time }: { time: string }) => new Date(time).toDateString();

function seriesOf<Field extends string>({ series: labels, colours }: Props<Field>) {
  return (Object.keys(labels) as Field[]).map((field, at) => ({
    field,
    name: labels[field],
    colour: `var(--color-${colours?.[field] ?? (field === "errors" ? "red" : at === 0 ? "violet" : "teal")})`,
  }));
}

/** Bars. Over days, an hour's bar would be too thin to see, so they are added up. */
export function CountChart<Field extends string>(props: Props<Field> & { isStacked?: boolean }) {
  const { title, hours, isDaily = coversDays(hours), isStacked, onPick } = props;
  const series = seriesOf(props);
  const sumsOf = (day: Point<Field>[]) =>
    series.map(({ field }) => [field, day.reduce((sum, hour) => sum + (hour[field] ?? 0), 0)]);
  const points = isDaily
    ? [...Map.groupBy(hours, dayOf).values()].map((day) => ({ ...day[0], ...Object.fromEntries(sumsOf(day)) }))
    : hours;
  return (
    <Chart
      {...{ points, series, onPick }}
      title={`${title} per ${isDaily ? "day" : "hour"}`}
      empty={!hours.some((hour) => series.some(({ field }) => hour[field])) && "None in this period."}
      time={{ axis: isDaily ? asDay : asHour, tooltip: isDaily ? asDay : asDayAndHour }}
      format={amount}
      yAxis={{ allowDecimals: false, tickFormatter: compact.format }}
    >
      {series.map(({ field, name, colour }) => (
        <Bar
          key={field}
          dataKey={String(field)}
          name={name}
          fill={colour}
          stackId={isStacked ? "all" : undefined}
          radius={isStacked ? 0 : [3, 3, 0, 0]}
          onClick={({ payload }) => onPick?.(payload.time, field)}
          maxBarSize={28}
          isAnimationActive={false}
        />
      ))}
    </Chart>
  );
}

/** Lines, with a gap for each hour that was not measured. */
export function MeasureChart<Field extends string>(props: Props<Field> & { format(value: number): string }) {
  const { title, hours, format, isDaily, onPick } = props;
  const series = seriesOf(props);
  const isLong = coversDays(hours);
  const dayStarts = [...Map.groupBy(hours, dayOf).values()].slice(1).flatMap(([first]) => first?.time ?? []);
  return (
    <Chart
      {...{ title, series, format, onPick }}
      points={hours}
      empty={hours.every((hour) => series.every(({ field }) => hour[field] === null)) && "Not measured in this period."}
      time={{
        axis: isLong || isDaily ? asDay : asHour,
        tooltip: isDaily ? asDay : asDayAndHour,
        ticks: isLong ? dayStarts : undefined,
      }}
      yAxis={{ tickFormatter: format }}
    >
      {series.map(({ field, name, colour }) => (
        <Line
          key={field}
          dataKey={String(field)}
          name={name}
          stroke={colour}
          strokeWidth={isLong ? 1 : 2}
          dot={{ r: 2, fill: colour }}
          isAnimationActive={false}
        />
      ))}
    </Chart>
  );
}

interface ChartProps {
  title: string;
  points: object[];
  series: { name: string; colour: string }[];
  empty: string | false;
  time: { axis: Intl.DateTimeFormat; tooltip: Intl.DateTimeFormat; ticks?: string[] };
  format(value: number): string;
  yAxis: { allowDecimals?: boolean; tickFormatter(value: number): string };
  onPick?(time: string): void;
  children: ReactNode;
}

export function Chart({ title, points, series, empty, time, format, yAxis, onPick, children }: ChartProps) {
  const keys = series.map(({ name, colour }) => (
    <Key key={name} colour={colour}>
      {name}
    </Key>
  ));
  return (
    <Card title={title} aside={series.length > 1 && keys}>
      {empty ? (
        <Nothing>{empty}</Nothing>
      ) : (
        <ComposedChart
          responsive
          data={points}
          aria-label={title}
          barGap={1}
          className={`mt-auto h-48 w-full ${onPick ? PICKABLE : ""}`}
          margin={{ top: 8, right: 8 }}
        >
          <CartesianGrid vertical={false} stroke="var(--color-line)" />
          <XAxis
            {...AXIS}
            dataKey="time"
            ticks={time.ticks}
            minTickGap={24}
            interval="equidistantPreserveStart"
            tickFormatter={(at: string) => time.axis.format(new Date(at))}
          />
          <YAxis {...AXIS} {...yAxis} width="auto" />
          <Tooltip
            isAnimationActive={false}
            cursor={{ stroke: "var(--color-line-strong)" }}
            contentStyle={{
              background: "var(--color-raised)",
              borderColor: "var(--color-line)",
              borderRadius: 8,
              fontSize: 12,
            }}
            itemStyle={{ color: "var(--color-ink)", padding: 0 }}
            labelFormatter={(at) => time.tooltip.format(new Date(String(at)))}
            formatter={(value) => format(Number(value))}
          />
          {onPick && <PickArea onPick={onPick} />}
          {children}
        </ComposedChart>
      )}
    </Card>
  );
}
