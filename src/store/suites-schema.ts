import type { Generated } from "kysely";

export interface SuitesSchema {
  evalSuites: {
    id: string;
    graph: string;
    name: string;
    /** The path of the file that it mirrors, or empty. */
    file: string;
    /** JSON. */
    cases: string;
    caseCount: number;
    pinnedRunId: string | null;
    createdAt: string;
    updatedAt: string;
  };
  /** `options`, `cases`, `baseline`, `figures`, `comparison` and `gate` are JSON. */
  evalRuns: {
    sequence: Generated<number>;
    id: string;
    suiteId: string;
    state: "queued" | "running" | "done" | "cancelled" | "failed";
    error: string | null;
    /** Null for the operator. Without a reference, so that a run never turns into the operator's. */
    userId: string | null;
    email: string | null;
    /** Null when a command runs it. */
    jobId: string | null;
    options: string;
    /** The suite's cases when it was started. */
    cases: string;
    caseCount: number;
    /** Chosen when it begins, and then kept. */
    baseline: string | null;
    /** 1 when later runs may be compared with it. */
    isAccepted: number;
    figures: string | null;
    comparison: string | null;
    gate: string | null;
    createdAt: string;
    updatedAt: string;
  };
  /** All but the keys are JSON. */
  evalResults: { id: string; runId: string; position: number; scores: string; text: string; sourceIds: string };
}
