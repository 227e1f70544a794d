import type { Span, Tracer } from "../core/api.ts";
import { activeSpan, shared } from "../core/context.ts";
import type { SpanRecord } from "../core/records.ts";
import { recordedError, resultOf } from "../replay/replay-step.ts";
import { attempt, type Fields, fieldsOf } from "../values/loose.ts";
import { describeCall, endWithError, endWithResult } from "./call.ts";
import { wrapOnce } from "./wrap-once.ts";

export interface McpClientLike {
  callTool(...args: never[]): Promise<unknown>;
  request(...args: never[]): Promise<unknown>;
}

type Method = (...args: unknown[]) => unknown;

/** These cache, page and validate around `request`, so the span goes around all of that. */
const CALLS = {
  callTool: "tools/call",
  listTools: "tools/list",
  readResource: "resources/read",
  listResources: "resources/list",
  listResourceTemplates: "resources/templates/list",
  getPrompt: "prompts/get",
  listPrompts: "prompts/list",
};
/** They keep a connection going, and are no part of an agent's work. */
const UPKEEP = new Set(["initialize", "ping", "server/discover"]);

const methodsBySpan = new WeakMap<Span, string>();
const isReplaying = (): boolean => shared.replays.getStore() !== undefined;

/** Traces the client's requests, and answers them from the recording during a replay. It returns the same client. */
export function wrapMcpClient<Client extends McpClientLike>(client: Client, tracer: Tracer): Client {
  const wrap = (): void => {
    if (typeof client.request !== "function") throw new TypeError("It has no request().");
    for (const [key, method] of Object.entries(CALLS))
      replace(client, key, (call, args) => traceCall(client, tracer, method, args[0], args[1], () => call(...args)));

    replace(client, "request", (call, [request, ...rest]) => {
      const { method, params } = fieldsOf(request);
      if (typeof method !== "string") return call(request, ...rest);
      if (UPKEEP.has(method)) return isReplaying() ? Promise.resolve({}) : call(request, ...rest);
      const send = (span: Span) => call(attempt(() => withTraceparent(request, span)) ?? request, ...rest);
      const active = activeSpan();
      return active && methodsBySpan.get(active) === method
        ? send(active)
        : traceCall(client, tracer, method, params, rest.at(-1), send);
    });

    for (const key of ["connect", "notification"])
      replace(client, key, (call, args) => (isReplaying() ? Promise.resolve() : call(...args)));
    // Neither is ever recorded, so a replay reports it as a step that the recording lacks.
    for (const [key, method] of Object.entries({ discover: "server/discover", listen: "subscriptions/listen" }))
      replace(client, key, (call, args) =>
        isReplaying() ? traceCall(client, tracer, method, {}, {}, () => undefined) : call(...args),
      );
  };
  wrapOnce("wrapMcpClient", () => client, wrap);
  return client;
}

function replace(client: object, key: string, around: (call: Method, args: unknown[]) => unknown): void {
  const original = fieldsOf(client)[key];
  if (typeof original !== "function") return;
  const value = (...args: unknown[]) => around(original.bind(client), args);
  Object.defineProperty(client, key, { value, configurable: true, writable: true });
}

async function traceCall(
  client: object,
  tracer: Tracer,
  method: string,
  params: unknown,
  options: unknown,
  send: (span: Span) => unknown,
): Promise<unknown> {
  const { name, ...description } = attempt(() => describeCall(method, params)) ?? describeCall(method, {});
  const span = tracer.startSpan(name, description);
  methodsBySpan.set(span, method);
  try {
    const recorded = span.recorded();
    if (!recorded) attempt(() => span.setAttributes(connectionOf(client)));
    const result = recorded ? answerOf(await recorded) : await span.activate(() => send(span));
    endWithResult(span, result);
    return result;
  } catch (error) {
    // The SDK reports a cancellation with the same error as a timeout.
    if (fieldsOf(fieldsOf(options).signal).aborted) span.end("aborted");
    else endWithError(span, error);
    throw error;
  }
}

/** A span with an output was answered, also if the answer marked it as an error. */
function answerOf(recorded: SpanRecord): unknown {
  if ("output" in recorded.attributes) return resultOf(recorded);
  throw recordedError(recorded);
}

function withTraceparent(request: unknown, { traceparent }: Span): Fields {
  const params = fieldsOf(fieldsOf(request).params);
  return { ...fieldsOf(request), params: { ...params, _meta: { ...fieldsOf(params._meta), traceparent } } };
}

function connectionOf(client: {
  transport?: { sessionId?: string };
  getNegotiatedProtocolVersion?(): string | undefined;
}): Fields {
  return {
    "mcp.session.id": client.transport?.sessionId,
    "mcp.protocol.version": client.getNegotiatedProtocolVersion?.(),
  };
}
