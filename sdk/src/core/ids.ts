import { randomBytes } from "node:crypto";

// One system call serves 512 spans.
const POOL_BYTES = 4096;
let pool = "";
let used = 0;

function randomHex(length: number): string {
  if (used + length > pool.length) {
    pool = randomBytes(POOL_BYTES).toString("hex");
    used = 0;
  }
  used += length;
  return pool.slice(used - length, used);
}

export const newTraceId = (): string => randomHex(32);
export const newSpanId = (): string => randomHex(16);

export function parseTraceparent(header: unknown): { traceId: string; spanId: string } | undefined {
  const match = typeof header === "string" && /^(?!ff)[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-[\da-f]{2}/.exec(header);
  const [, traceId, spanId] = match || [];
  return traceId && spanId && ![traceId, spanId].some((id) => /^0+$/.test(id)) ? { traceId, spanId } : undefined;
}
