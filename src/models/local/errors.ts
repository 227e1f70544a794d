/** The model's own files are at fault, so trying again with the same files cannot help. */
export class UnusableModelError extends Error {
  override name = "UnusableModelError";
}

export class ModelsClosedError extends Error {
  override name = "ModelsClosedError";

  constructor() {
    super("The local models have been closed.");
  }
}

/** The innermost message: `fetch` says only "fetch failed" and keeps the reason in `cause`. */
export function rootCause(error: unknown): string {
  if (error instanceof AggregateError && error.errors.length > 0) return rootCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause === undefined ? error.message : rootCause(error.cause);
}
