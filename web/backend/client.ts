import { hc } from "hono/client";
import type { Api } from "../../src/http/api.ts";
import { graphHeaders } from "./tab-graph.ts";

export const UNREACHABLE = "TracePilot cannot be reached. Check your connection, and that the server is running.";

export class ApiError extends Error {
  /** Zero when no response came. */
  readonly status: number;
  readonly retryAfterSeconds: number;

  constructor(message: string, status = 0, retryAfterSeconds = 0) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export const isNotFound = (error: unknown) => error instanceof ApiError && error.status === 404;

/** A proxy in front of the server may answer with something other than our JSON. */
export function failureOf(status: number, body: unknown, retryAfter?: string | null): ApiError {
  const stated = body && typeof body === "object" && "error" in body ? body.error : undefined;
  const message = typeof stated === "string" ? stated : `The server answered with status ${status}.`;
  return new ApiError(message, status, Number(retryAfter) || 0);
}

export async function fetchOrThrow(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init).catch((error: unknown) => {
    throw init?.signal?.aborted ? error : new ApiError(UNREACHABLE);
  });
  if (response.ok) return response;
  // The session has ended. Loading a new page also drops everything cached for that user.
  if (response.status === 401 && !response.url.includes("/api/auth/")) {
    location.assign(`/login?${new URLSearchParams({ next: location.pathname + location.search })}`);
  }
  throw failureOf(response.status, await response.json().catch(() => null), response.headers.get("Retry-After"));
}

/** Every call throws an `ApiError` unless it succeeds. */
export const { api } = hc<Api>("/", { fetch: fetchOrThrow, headers: graphHeaders });

export async function bodyOf<Body>(response: Promise<{ json(): Promise<Body> }>): Promise<Body> {
  return (await response).json();
}
