import type { MentionRole } from "../../entities/mention.ts";
import type { Exit } from "./exits.ts";
import type { AskedName } from "./question.ts";

/** A passage as the question sees it, whatever chain it is in. */
export interface Target {
  slot: number;
  sourceId: string;
  passageHash: string;
  /** By word of the question: what it adds to BM25 here. */
  contributions: number[];
  /** These three are 1 for the best passage, and 0 where the arm has no say. */
  keywords: number;
  nearness: number;
  relevance: number;
  /** The share of the question's words that it holds, and that its whole source does. */
  coverage: number;
  sourceCoverage: number;
  sourceKeywords: number;
  isOpening: boolean;
  /** How much of its subject the question holds. */
  subjectAsked: number;
  /** The question's names that it is about, and those that it mentions. */
  about: AskedName[];
  mentions: AskedName[];
  vector?: Float32Array;
}

/** A name that leads from one passage to another. */
export interface Link {
  from: Target;
  to: Target;
  exit: Exit;
  /** Undefined if the target only holds the name's words. */
  role: MentionRole | undefined;
  /** How much of the name is in the target's subject, and how much of that subject is in the name. */
  inSubject: number;
  ofSubject: number;
}

export interface Chain {
  steps: Step[];
  score: number;
}

/** One passage added to a chain. */
export interface Step {
  target: Target;
  link: Link | undefined;
  features: number[];
}
