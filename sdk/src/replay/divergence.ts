import type { SpanRecord } from "../core/records.ts";
import { type Difference, describeDifference } from "./difference.ts";

const REASONS = {
  changed: "was asked something else",
  added: "is not in the recording",
  skipped: "was recorded, but not asked for again",
  unrecorded: "has no whole result in the recording. Record again with recordContent on, or a higher maxValueLength",
  result: "ended differently",
};

export interface Divergence extends Partial<Difference> {
  kind: keyof typeof REASONS;
  /** The position among the recorded model, tool and retrieval calls, from 1. */
  step: number;
  name: string;
  /** The span in the recording, if there is one. */
  recordedSpanId: string | undefined;
  /** All of the above, to print. */
  message: string;
}

export function divergenceOf(
  kind: Divergence["kind"],
  place: { step: number; name: string; recorded?: SpanRecord | undefined },
  difference?: Difference,
): Divergence {
  const { step, name, recorded } = place;
  const subject = kind === "result" ? `The trace "${name}"` : `Step ${step}, "${name}",`;
  const detail = difference ? `, at ${describeDifference(difference)}` : ".";
  return {
    kind,
    step,
    name,
    recordedSpanId: recorded?.spanId,
    ...difference,
    message: `${subject} ${REASONS[kind]}${detail}`,
  };
}

/** Thrown into the agent in place of a call that the recording cannot answer. */
export class DivergenceError extends Error {
  override readonly name = "DivergenceError";
  readonly divergence: Divergence;

  constructor(divergence: Divergence) {
    super(divergence.message);
    this.divergence = divergence;
  }
}
