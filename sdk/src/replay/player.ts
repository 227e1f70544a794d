import { NEVER_ASKED, REPLAY } from "../core/attributes.ts";
import type { Replayer } from "../core/context.ts";
import type { SpanRecord, TraceRecord } from "../core/records.ts";
import { MASKED } from "../values/credentials.ts";
import { type Difference, firstDifference } from "./difference.ts";
import { type Divergence, DivergenceError, divergenceOf } from "./divergence.ts";
import { stepsOf } from "./steps.ts";

const endOf = (span: SpanRecord): number => span.startTime + span.durationMs;
const keyOf = (span: SpanRecord): string => `${span.type} ${span.name}`;

/** Answers steps from a recording. They are matched by name and request, so parallel ones may come in any order. */
export class Player implements Replayer {
  readonly #traces: TraceRecord[];
  readonly #isIgnored: (path: string) => boolean;
  /** Recorded steps that have not been asked for, with their positions. */
  readonly #left: Map<SpanRecord, number>;
  readonly #leftByKey = new Map<string, Set<SpanRecord>>();
  readonly #waiting: { recorded: SpanRecord; go(): void }[] = [];
  readonly #roots: SpanRecord[] = [];
  #divergence: Divergence | undefined;
  readonly maskedSteps: number[] = [];
  replayedSteps = 0;

  constructor(traces: TraceRecord[], isIgnored: (path: string) => boolean) {
    this.#traces = traces;
    this.#isIgnored = isIgnored;
    this.#left = new Map(stepsOf(traces).map((step, at) => [step, at + 1]));
    for (const step of this.#left.keys())
      this.#leftByKey.set(keyOf(step), (this.#leftByKey.get(keyOf(step)) ?? new Set()).add(step));
  }

  claim(step: SpanRecord): SpanRecord {
    const namesakes = this.#leftByKey.get(keyOf(step)) ?? new Set();
    for (const recorded of namesakes) {
      if (this.#differenceOf(recorded, step)) continue;
      const place = this.#placeOf(recorded);
      this.#left.delete(recorded);
      namesakes.delete(recorded);
      if (recorded.attributes[REPLAY.lost]) throw this.#diverge(divergenceOf("unrecorded", place));
      this.replayedSteps++;
      if (JSON.stringify(recorded.attributes.output)?.includes(MASKED)) this.maskedSteps.push(place.step);
      step.attributes.replayed = true;
      return recorded;
    }
    const [nearest] = namesakes;
    if (nearest)
      throw this.#diverge(divergenceOf("changed", this.#placeOf(nearest), this.#differenceOf(nearest, step)));
    const [expected] = this.#left.keys();
    const instead = expected && { path: "name", recorded: expected.name, actual: step.name };
    throw this.#diverge(
      divergenceOf("added", { step: this.replayedSteps + 1, name: step.name, recorded: expected }, instead),
    );
  }

  /** One at a time, so that each result is acted on before the next, and a race has the winner that it had. */
  turnOf(recorded: SpanRecord): Promise<void> {
    return new Promise((go) => {
      const later = this.#waiting.findLastIndex((other) => endOf(other.recorded) <= endOf(recorded)) + 1;
      this.#waiting.splice(later, 0, { recorded, go });
      if (this.#waiting.length === 1) setImmediate(() => this.#release());
    });
  }

  traceStarted(root: SpanRecord): void {
    this.#roots.push(root);
  }

  /** Once the agent has ended. */
  firstDivergence(): Divergence | null {
    const [skipped] = this.#left.keys();
    if (this.#divergence) return this.#divergence;
    if (skipped) return divergenceOf("skipped", this.#placeOf(skipped));
    const roots = this.#roots.filter((root) => !root.attributes.replayed);
    for (const recorded of this.#traces) {
      const at = roots.findIndex((root) => root.name === recorded.name && root.status !== "running");
      const [root] = at < 0 ? [] : roots.splice(at, 1);
      const difference =
        root &&
        (firstDifference(recorded.status, root.status, "status", this.#isIgnored) ??
          firstDifference(recorded.attributes.output, root.attributes.output, "output", this.#isIgnored));
      if (difference)
        return divergenceOf("result", { step: this.replayedSteps + 1, name: recorded.name, recorded }, difference);
    }
    return null;
  }

  #release(): void {
    this.#waiting.shift()?.go();
    if (this.#waiting.length > 0) setImmediate(() => this.#release());
  }

  /** A step that is just starting has only the attributes of its request. */
  #differenceOf({ attributes }: SpanRecord, step: SpanRecord): Difference | undefined {
    const later = (attributes[REPLAY.later] ?? []) as string[];
    for (const key of Object.keys({ ...step.attributes, ...attributes })) {
      if (later.includes(key.replace(/Digest$/, "")) || NEVER_ASKED.test(key)) continue;
      const difference = firstDifference(attributes[key], step.attributes[key], key, this.#isIgnored);
      if (difference) return difference;
    }
    return undefined;
  }

  #placeOf(recorded: SpanRecord) {
    return { step: this.#left.get(recorded) ?? 0, name: recorded.name, recorded };
  }

  #diverge(divergence: Divergence): DivergenceError {
    this.#divergence ??= divergence;
    return new DivergenceError(divergence);
  }
}
