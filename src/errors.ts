export type ProblemKind =
  "invalid" | "unauthenticated" | "forbidden" | "notFound" | "conflict" | "tooLarge" | "unavailable";

/** A failure that the caller or the operator can mend. Its message is shown to them, and trying again unchanged will not help. */
export class Problem extends Error {
  readonly kind: ProblemKind;

  constructor(kind: ProblemKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** Names each field that failed validation. */
export function invalidInput(error: { issues: { path: PropertyKey[]; message: string }[] }): Problem {
  const issues = error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message));
  return new Problem("invalid", issues.join("; "));
}
