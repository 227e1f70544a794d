import { Segmented } from "../ui/segmented.tsx";
import type { Period } from "./use-report.ts";

const RANGES = (["24h", "7d", "30d"] as const).map((value) => ({ value, label: value }));

export function RangePicker({
  range = "24h",
  onChange,
}: {
  range?: Period["range"];
  onChange(range: Period["range"]): void;
}) {
  return <Segmented label="Time range" options={RANGES} value={range} onChange={onChange} />;
}
