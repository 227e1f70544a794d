// The OpenAI and Anthropic clients are built alike. Every helper's request passes through `makeRequest`, which signs
// in, sends and retries. Watching there, not at `fetch`, gives one span for all the attempts, lets a replay skip the
// sign-in, and keeps a `DivergenceError` from being retried as a lost connection.

import type { Tracer } from "../core/api.ts";
import { attempt, type Fields, fieldsOf, isFields, textOf } from "../values/loose.ts";
import type { Answer } from "./answer.ts";
import { isAlreadyTraced, ModelCall, type ModelRequest } from "./model-call.ts";
import { patchMethod } from "./patch.ts";
import { keptHeaders, responseOf, type Watching, watchResponse } from "./responses.ts";

export interface RequestOptions {
  method: string;
  path: string;
  query?: unknown;
  body?: unknown;
  stream?: boolean;
  signal?: AbortSignal | null;
}

/** What `makeRequest` gives. */
interface Sent {
  response: Response;
  options: RequestOptions;
  controller: AbortController;
  requestLogID: string;
  startTime: number;
  /** Anthropic names the request in the error for a failed stream. */
  errorOptions?: { request: { method: string; url: string } };
}

interface RestClient {
  makeRequest(options: RequestOptions | Promise<RequestOptions>, ...retry: unknown[]): Promise<Sent>;
  withOptions(options: unknown): object;
  buildURL(path: string, query: unknown): string;
}

export type RestRequest = ModelRequest & Pick<Watching, "edit">;

export interface RestApi {
  /** For the message to someone who passes the wrong thing. */
  library: string;
  /** Undefined for a request that calls no model. `body` is a copy, in the form in which it is sent. */
  describe(path: string, body: () => Fields, options: RequestOptions): RestRequest | undefined;
  /** Wraps a client that was copied from this one. */
  wrapCopy(copy: object): object;
}

export function traceRestClient(given: object, tracer: Tracer, api: RestApi): void {
  const { makeRequest, withOptions } = fieldsOf(given);
  if (typeof makeRequest !== "function" || typeof withOptions !== "function")
    throw new TypeError(`Cannot trace this object. Pass a client made by a current version of "${api.library}".`);
  const client = given as RestClient;
  patchMethod(client, "withOptions", (original) => (options) => api.wrapCopy(original.call(client, options)));
  patchMethod(client, "makeRequest", (original) => async (pending, ...retry) => {
    const options = await pending;
    const send = () => original.call(client, options, ...retry);
    const body = () => fieldsOf(JSON.parse(JSON.stringify(options.body)));
    const request = attempt(() =>
      options.method === "post" ? api.describe(options.path.replace(/\?.*/, ""), body, options) : undefined,
    );
    if (!request || isAlreadyTraced(request)) return send();

    const signal = options.signal ?? undefined;
    const call = new ModelCall(tracer, request);
    let sent: Sent;
    try {
      const answer = call.answer();
      sent = answer ? replayed(client, options, await answer) : await call.send(send);
    } catch (error) {
      call.fail(
        error,
        signal,
        attempt(() => detailsOf(error)),
      );
      throw error;
    }
    call.guard(() => {
      watchResponse(call, sent.response, { isStreamed: Boolean(options.stream), signal, edit: request.edit });
      if (options.stream) call.stopOn(sent.controller.signal);
    });
    return sent;
  });
}

function replayed(client: RestClient, options: RequestOptions, answer: Answer): Sent {
  if (answer.error && !answer.result) throw reviveError(client, answer.error);
  const controller = new AbortController();
  options.signal?.addEventListener("abort", () => controller.abort(), { once: true });
  return {
    response: responseOf(answer),
    options,
    controller,
    requestLogID: "replay",
    startTime: Date.now(),
    errorOptions: { request: { method: options.method, url: client.buildURL(options.path, options.query) } },
  };
}

function detailsOf(thrown: unknown): Fields {
  const fields = fieldsOf(thrown);
  const plain = Object.entries(fields).filter(([, value]) => value === null || typeof value !== "object");
  return {
    ...Object.fromEntries(plain),
    className: fields.constructor.name,
    error: fields.error,
    headers: fields.headers instanceof Headers ? keptHeaders(fields.headers) : undefined,
  };
}

/** The client's class holds its error classes, so `instanceof RateLimitError` is true in a replay too. */
function reviveError(client: RestClient, error: Error): Error {
  const fields = fieldsOf(error);
  const errorClass: unknown = Reflect.get(client.constructor, textOf(fields.className) ?? "");
  delete fields.className;
  if (isFields(fields.headers)) fields.headers = new Headers(fields.headers as Record<string, string>);
  const isErrorClass = typeof errorClass === "function" && errorClass.prototype instanceof Error;
  return isErrorClass ? Object.setPrototypeOf(error, errorClass.prototype) : error;
}
