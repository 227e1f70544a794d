import { availableParallelism, cpus } from "node:os";

export function describeMachine(): string {
  return `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function medianAndRange(values: number[], digits: number): string {
  const [middle, lowest, highest] = [median(values), Math.min(...values), Math.max(...values)].map((value) =>
    value.toFixed(digits),
  );
  return `${middle} (${lowest} to ${highest})`;
}
