import { REPLAY } from "../core/attributes.ts";
import type { SpanRecord } from "../core/records.ts";
import { recordedError, resultOf } from "../replay/replay-step.ts";
import { attempt, type Fields, fieldsOf, listOf } from "../values/loose.ts";
import { refuse } from "./refusal.ts";
import type { Run } from "./runs.ts";
import { fromStored, toStored } from "./stored.ts";

/** Such as `AIMessageChunk` or `Command`. */
export type LangChainClass = new (fields: never) => unknown;

interface ModelClass {
  _convertInputToPromptValue?(messages: unknown[]): { toChatMessages(): unknown[] };
}

/** Runs a tool or a retriever, and keeps what it gave. Callbacks only see that after LangChain has reshaped it. */
export async function keepAnswer(run: Run, work: () => unknown): Promise<unknown> {
  const keep = (answer: Fields) => attempt(() => run.span.setAttribute(REPLAY.response, toStored(answer)));
  const keepInterrupts = (error: unknown): void => {
    const { interrupts } = fieldsOf(error);
    if (Array.isArray(interrupts)) keep({ interrupts });
  };
  async function* keepReturned(events: AsyncGenerator): AsyncGenerator {
    try {
      const value: unknown = yield* events;
      keep({ value });
      return value;
    } catch (error) {
      keepInterrupts(error);
      throw error;
    }
  }
  try {
    const value = await work();
    // A tool may yield progress, and return its result.
    if (attempt(() => isGenerator(value))) return keepReturned(value as AsyncGenerator);
    keep({ value });
    return value;
  } catch (error) {
    keepInterrupts(error);
    throw error;
  }
}

function isGenerator(value: unknown): boolean {
  return Symbol.asyncIterator in fieldsOf(value) && typeof fieldsOf(value).next === "function";
}

export async function recordedAnswer(
  run: Run,
  recorded: SpanRecord,
  owner: object,
  classes: LangChainClass[],
): Promise<unknown> {
  if (!(REPLAY.response in recorded.attributes)) {
    if (recorded.status !== "success") throw recordedError(recorded);
    return refuse(run.span, recorded.type, `${recorded.name} (its result was thrown)`);
  }
  const missing = new Set<string>();
  const answer = fromStored(resultOf(recorded), (className, fields) => {
    const instance = revive(className, fields, owner, classes);
    if (!instance) missing.add(className);
    return instance;
  });
  if (missing.size > 0)
    return refuse(
      run.span,
      recorded.type,
      `${recorded.name} (replayable needs the classes ${[...missing].join(", ")})`,
    );
  const { value, interrupts } = fieldsOf(answer);
  if (!interrupts) return value;
  // LangGraph knows an interrupt by these fields, and not by its class.
  const message = JSON.stringify(interrupts, null, 2);
  throw Object.assign(new Error(message), {
    name: "GraphInterrupt",
    is_bubble_up: true,
    interrupts: listOf(interrupts),
  });
}

function revive(className: string, fields: Fields, owner: object, classes: LangChainClass[]): unknown {
  const Class = classes.find((one) => one.name === className);
  if (Class) return new Class(fields as never);
  if (className === "Document") return fields;
  // This is the only way to one of LangChain's classes that needs no import. It makes an `AIMessage`.
  const { tool_call_chunks: _chunks, ...message } = fields;
  return (owner.constructor as ModelClass)._convertInputToPromptValue?.([message]).toChatMessages()[0];
}
