import type { Span, Tracer } from "../core/api.ts";
import { REPLAY } from "../core/attributes.ts";
import { activeSpan } from "../core/context.ts";
import { endWhenDropped } from "../core/streams.ts";
import { attempt, type Fields, fieldsOf, numberOf, textOf } from "../values/loose.ts";
import { type Answer, answerOf, type Kept } from "./answer.ts";
import { packEvents } from "./packed-events.ts";
import { type ReadReply, Reply } from "./reply.ts";

export interface ModelRequest {
  provider: string;
  operation: "chat" | "embeddings";
  model: unknown;
  /** All that shapes the reply. Replay matches calls by it. */
  input: Fields;
  temperature?: unknown;
  maxTokens?: unknown;
  read: ReadReply;
}

/** On a span, while its request is being sent. Both builds of this package must see it. */
const SENDING = Symbol.for("tracepilot.sending");
type Sender = Span & { [SENDING]?: string | undefined };

function nameOf({ operation, model }: ModelRequest): string {
  return textOf(model) ? `${operation} ${model}` : operation;
}

/** Whether this is a client's own retry, or a second wrapper's view, of a call that already has its span. */
export function isAlreadyTraced(request: ModelRequest): boolean {
  return (activeSpan() as Sender | undefined)?.[SENDING] === nameOf(request);
}

/** One call to a model, as an `llm` span. Nothing that it is given to read can make it throw. */
export class ModelCall {
  readonly #span: Sender;
  readonly #name: string;
  readonly #read: ReadReply;
  readonly #reply = new Reply();
  readonly #stopListening: (() => void)[] = [];
  #result: unknown;
  #events: unknown[] | undefined;
  #isReplayed = false;
  #isOver = false;

  constructor(tracer: Tracer, request: ModelRequest) {
    const { provider, operation, model, input, temperature, maxTokens } = request;
    this.#name = nameOf(request);
    this.#read = request.read;
    this.#span = tracer.startSpan(this.#name, {
      type: "llm",
      attributes: {
        provider,
        operation,
        model: textOf(model),
        input,
        temperature: numberOf(temperature),
        maxTokens: numberOf(maxTokens),
      },
    });
  }

  /** During a replay, what to answer with in place of sending. It rejects if the recording has no such call. */
  answer(): Promise<Answer> | undefined {
    const recorded = this.#span.recorded();
    this.#isReplayed = recorded !== undefined;
    return recorded?.then(answerOf);
  }

  async send<Result>(send: () => PromiseLike<Result>): Promise<Result> {
    this.#span[SENDING] = this.#name;
    try {
      return await this.#span.activate(send);
    } finally {
      this.#span[SENDING] = undefined;
    }
  }

  /** Sets up the reading of a reply. If that cannot be done, the span ends without one. */
  guard(watch: () => void): void {
    try {
      watch();
    } catch {
      this.#result = undefined;
      this.end();
    }
  }

  keep(result: unknown): void {
    this.#result = result;
  }

  /** Reads a reply that came in one piece. */
  read(body: unknown): void {
    attempt(() => this.#read(body, this.#reply));
  }

  /** From here on, the reply comes by `readEvent`. */
  startStream(): void {
    this.#events = [];
  }

  readEvent(event: unknown, kept: unknown = event): void {
    if (this.#isOver) return;
    this.#events?.push(kept);
    this.read(event);
    if (this.#reply.hasContent) this.#span.markFirstToken();
  }

  stopOn(signal: AbortSignal | undefined): void {
    if (!(signal instanceof AbortSignal)) return;
    const stop = () => this.stop();
    if (signal.aborted) stop();
    if (this.#isOver) return;
    signal.addEventListener("abort", stop, { once: true });
    this.#stopListening.push(() => signal.removeEventListener("abort", stop));
  }

  stopWhenDropped(stream: object): void {
    // It is handed the call's own ending, so that what was read so far is written first.
    endWhenDropped({ end: () => this.stop("unfinished") }, stream);
  }

  /** The reply was read to its end. */
  end(): void {
    this.#finish("success");
  }

  /** The caller reads no further. */
  stop(status: "aborted" | "unfinished" = "aborted", thrown: Fields = {}): void {
    if (this.#reply.isComplete) this.#finish("success");
    else this.#finish(status, thrown);
  }

  /** Whatever is thrown once the caller's signal has fired is an abort. `details` help replay to throw it again. */
  fail(error: unknown, signal: AbortSignal | undefined, details: Fields = {}): void {
    const { name, message } = fieldsOf(error);
    if (signal?.aborted) this.stop("aborted", { ...details, name: textOf(name) ?? "AbortError", message });
    else this.#finish({ error }, details);
  }

  #finish(ending: "success" | "aborted" | "unfinished" | { error: unknown }, thrown?: Fields): void {
    if (this.#isOver) return;
    this.#isOver = true;
    for (const stop of this.#stopListening) stop();
    attempt(() => this.#write(thrown));
    this.#events = this.#result = undefined;
    if (typeof ending === "object") this.#span.fail(ending.error);
    else if (this.#reply.error) this.#span.fail(this.#reply.error);
    else this.#span.end(ending);
  }

  #write(thrown: Fields | undefined): void {
    const span = this.#span;
    span.setAttributes(this.#reply.attributes);
    if (!this.#isReplayed) span.setAttributes({ ...this.#reply.usage });
    // Until the next line succeeds, there is nothing to replay.
    span.setAttribute(REPLAY.lost, true);
    if (!thrown && this.#result === undefined) return;
    const kept: Kept = { result: this.#result, events: this.#events && packEvents(this.#events), thrown };
    span.setAttribute(REPLAY.response, kept);
  }
}
