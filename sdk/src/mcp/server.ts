import type { Span, Tracer } from "../core/api.ts";
import { REPLAY } from "../core/attributes.ts";
import { shared } from "../core/context.ts";
import { attempt, fieldsOf } from "../values/loose.ts";
import { describeCall, endWithError, endWithResult } from "./call.ts";
import { wrapOnce } from "./wrap-once.ts";

interface LowLevelServer {
  use(method: string, middleware: never): unknown;
}

/** A `Server`, or the `McpServer` that holds one. */
export type McpServerLike = LowLevelServer | { server: LowLevelServer };

type Handler = (request: unknown, context: unknown) => unknown;

/** The SDK's middleware has no wildcard. */
const METHODS = [
  "tools/call",
  "tools/list",
  "resources/read",
  "resources/list",
  "resources/templates/list",
  "resources/subscribe",
  "resources/unsubscribe",
  "prompts/get",
  "prompts/list",
  "completion/complete",
];

/** Gives each request a trace, which continues the client's if it sent a `traceparent`. It returns the same server. */
export function wrapMcpServer<Server extends McpServerLike>(server: Server, tracer: Tracer): Server {
  // Whatever the transport: it is not known yet, and one printed line would break a connection over stdio.
  shared.isStdoutReserved = true;
  const lowLevel = (given: McpServerLike = server): LowLevelServer => ("server" in given ? given.server : given);

  async function middleware(request: unknown, context: unknown, next: Handler): Promise<unknown> {
    const span = attempt(() => startRequest(tracer, request, context));
    if (!span) return next(request, context);
    try {
      const result = await span.activate(() => next(request, context));
      endWithResult(span, result);
      return result;
    } catch (error) {
      endWithError(span, error);
      throw error;
    }
  }

  wrapOnce("wrapMcpServer", lowLevel, () => {
    for (const method of METHODS) lowLevel().use(method, middleware as never);
  });
  return server;
}

/** Always a new trace: the span that is active here belongs to whatever opened the connection. */
function startRequest(tracer: Tracer, request: unknown, context: unknown): Span {
  const { method, params } = fieldsOf(request);
  const { sessionId, mcpReq } = fieldsOf(context);
  const { id, signal } = fieldsOf(mcpReq);
  const { traceparent } = fieldsOf(fieldsOf(params)._meta);
  const { name, type, attributes } = describeCall(String(method), params);
  return tracer.startTrace(name, {
    type,
    attributes: { ...attributes, "jsonrpc.request.id": String(id), "mcp.session.id": sessionId, [REPLAY.skip]: true },
    traceparent: typeof traceparent === "string" ? traceparent : undefined,
    signal: signal instanceof AbortSignal ? signal : undefined,
  });
}
