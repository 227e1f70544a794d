import type { Answered } from "../../answer/answer.ts";
import type { ReplyScores } from "./shapes.ts";

/** What a suite knows of a question, and production does not. Whatever is left out is not measured. */
export interface Expectations {
  expectedChunkIds?: string[];
  /** Like `allowedSourceIds`, each is a source's id or its `externalId`. */
  expectedSourceIds?: string[];
  /** What a complete answer says. */
  expectedPoints?: string[];
  allowedSourceIds?: string[];
  /** True unless given. An abstention fails only when this is given as true. */
  mustCite?: boolean;
  /** From asking again: 0 when every answer was the same, up to 1. */
  stabilityVariance?: number | null;
  /** Against a baseline: 1 when the same passages were retrieved, down to 0. */
  retrievalDriftScore?: number | null;
}

export declare function scoreReply(question: string, answered: Answered, expectations?: Expectations): ReplyScores;
