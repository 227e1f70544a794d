import type { Span } from "../core/api.ts";
import { shared } from "../core/context.ts";
import type { SpanType } from "../core/records.ts";

export const isReplaying = (): boolean => shared.replays.getStore() !== undefined;

/** Reports a divergence, and rejects with it, by asking for a step that no recording has. Its name gives the reason. */
export async function refuse(parent: Pick<Span, "startSpan">, type: SpanType, name: string): Promise<never> {
  const span = parent.startSpan(name, { type });
  try {
    await span.recorded();
    throw new Error(`"${name}" cannot be replayed.`);
  } catch (error) {
    span.fail(error);
    throw error;
  }
}
