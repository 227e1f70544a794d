import type { Attributes } from "../core/api.ts";
import type { Usage } from "../core/records.ts";
import { fieldsOf, isFields, parsed, textOf } from "../values/loose.ts";

type TextKind = "content" | "reasoning" | "refusal";

interface ToolCall {
  id: string | undefined;
  name: string | undefined;
  /** JSON text, which may be cut short, or the value itself. */
  input: unknown;
}

interface Choice {
  texts: Partial<Record<TextKind, string>>;
  toolCalls: Map<unknown, ToolCall>;
  finishReason?: string;
}

/** Adds one event of a stream, or a whole body, to the reply. */
export type ReadReply = (event: unknown, reply: Reply) => void;

/** A model's reply in one form for every provider, put together as it arrives. */
export class Reply {
  /** A failure that was reported inside a successful response. */
  error: Error | undefined;
  /** The provider has said all that it will, so a reader that stops now misses nothing. */
  isComplete = false;
  hasContent = false;
  readonly #choices = new Map<number, Choice>();
  readonly #usage: Usage = {};
  #id: string | undefined;
  #model: string | undefined;
  #embeddings: { vectors: number; dimensions: number | undefined } | undefined;

  identify(id: unknown, model: unknown): void {
    this.#id = textOf(id) ?? this.#id;
    this.#model = textOf(model) ?? this.#model;
  }

  addText(kind: TextKind, piece: unknown, choice = 0): void {
    if (!textOf(piece)) return;
    const { texts } = this.#choice(choice);
    texts[kind] = `${texts[kind] ?? ""}${piece}`;
    this.hasContent = true;
  }

  /** Parts with one `key` are one call. A `piece` continues its arguments, and `input` replaces them. */
  addToolCall(
    key: unknown,
    part: { id?: unknown; name?: unknown; piece?: unknown; input?: unknown },
    choice = 0,
  ): void {
    const { toolCalls } = this.#choice(choice);
    const known = toolCalls.get(key);
    const joined = textOf(part.piece) && `${textOf(known?.input) ?? ""}${part.piece}`;
    toolCalls.set(key, {
      id: textOf(part.id) ?? known?.id,
      name: textOf(part.name) ?? known?.name,
      input: part.input ?? joined ?? known?.input,
    });
    this.hasContent = true;
  }

  /** The vectors themselves mean nothing to a reader. */
  setEmbeddings(vectors: unknown[]): void {
    const [first] = vectors;
    const base64Length = typeof first === "string" ? Buffer.byteLength(first, "base64") / 4 : undefined;
    this.#embeddings = { vectors: vectors.length, dimensions: Array.isArray(first) ? first.length : base64Length };
  }

  finish(reason: unknown, choice = 0): void {
    const finishReason = textOf(reason);
    if (finishReason) this.#choice(choice).finishReason = finishReason;
  }

  /** Streams report running totals, so a later count replaces an earlier one. */
  count(usage: Usage): void {
    Object.assign(this.#usage, Object.fromEntries(Object.entries(usage).filter(([, count]) => count !== undefined)));
  }

  fail(reported: unknown): void {
    if (!isFields(reported) && !textOf(reported)) return;
    const { message, type, code, status } = fieldsOf(reported);
    const name = textOf(code) ?? textOf(type) ?? textOf(status) ?? "Error";
    this.error ??=
      reported instanceof Error
        ? reported
        : Object.assign(new Error(textOf(message) ?? textOf(reported) ?? "The provider reported an error."), { name });
  }

  get usage(): Usage {
    return this.#usage;
  }

  get attributes(): Attributes {
    const choices = [...this.#choices].sort(([a], [b]) => a - b).map(([, choice]) => choice);
    const finishReasons = choices.flatMap(({ finishReason }) => finishReason ?? []);
    const messages = choices.map(messageOf);
    return {
      responseId: this.#id,
      responseModel: this.#model,
      finishReasons: finishReasons.length > 0 ? finishReasons : undefined,
      output: this.#embeddings ?? (messages.length > 1 ? messages : messages[0]),
    };
  }

  #choice(index: number): Choice {
    return this.#choices.getOrInsertComputed(index, () => ({ texts: {}, toolCalls: new Map() }));
  }
}

function messageOf({ texts, toolCalls }: Choice): object {
  const calls = [...toolCalls.values()].map(({ id, name, input }) => ({
    id,
    name,
    arguments: typeof input === "string" ? parsed(input) : input,
  }));
  return { role: "assistant", content: "", ...texts, toolCalls: calls.length > 0 ? calls : undefined };
}
