import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Logger } from "pino";
import { RateLimited } from "../access/rate-limit.ts";
import { Problem, type ProblemKind } from "../errors.ts";
import type { Env } from "./routing.ts";

const STATUSES: Record<ProblemKind, ContentfulStatusCode> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooLarge: 413,
  unavailable: 503,
};

/** What the caller is told. An unexpected error is logged, and its message stays on the server. */
export function describeFailure(error: unknown, log: Logger): { status: ContentfulStatusCode; error: string } {
  if (error instanceof Problem) return { status: STATUSES[error.kind], error: error.message };
  if (error instanceof RateLimited) return { status: 429, error: error.message };
  if (error instanceof HTTPException && error.status < 500) return { status: error.status, error: error.message };
  log.error({ err: error }, "A request failed");
  return { status: 500, error: "Something went wrong on the server. Its log has the cause." };
}

/** The same, with the headers that the failure calls for. */
export function answerFailure<Variables extends Env>(
  error: unknown,
  context: Context<Variables>,
  log: Logger,
): ReturnType<typeof describeFailure> {
  if (context.req.raw.signal.aborted) return { status: 400, error: "The request was cancelled." };
  // The rest of a refused upload is not read, so the connection cannot carry another request.
  if (!context.env.incoming.complete) context.header("Connection", "close");
  if (error instanceof RateLimited) context.header("Retry-After", String(error.retryAfterSeconds));
  return describeFailure(error, log);
}
