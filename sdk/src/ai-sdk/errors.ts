import { fieldsOf } from "../values/loose.ts";

/**
 * The AI SDK knows its errors by symbols, not by class. With them back, a replayed error passes `isInstance`, and is
 * retried if the recorded one was.
 */
export function reviveError(error: Error): Error {
  if (!error.name.startsWith("AI_")) return error;
  return Object.assign(error, {
    [Symbol.for("vercel.ai.error")]: true,
    [Symbol.for(`vercel.ai.error.${error.name}`)]: true,
    // There is no server to wait for.
    responseHeaders: { "retry-after-ms": "0" },
  });
}

/** An error inside a stream part, without the request and the response that hang from it. */
export function keptPart(part: unknown): unknown {
  const { type, error } = fieldsOf(part);
  if (type !== "error" || !(error instanceof Error)) return part;
  const plain = Object.entries(error).filter(([, value]) => ["string", "number", "boolean"].includes(typeof value));
  return { type, thrown: { ...Object.fromEntries(plain), name: error.name, message: error.message } };
}

export function revivePart(part: unknown): unknown {
  const { type, thrown } = fieldsOf(part);
  return type === "error" && thrown ? { type, error: reviveError(Object.assign(new Error(), thrown)) } : part;
}
