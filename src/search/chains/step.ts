import type { EntityType, MentionRole } from "../../entities/mention.ts";
import type { Exit } from "./exits.ts";
import type { AskedName } from "./question.ts";

/** A passage as the question sees it, whatever chain it is in. */
export interface Target {
  slot: number;
  sourceId: string;
  passageHash: string;
  /** By word of the question: what it adds to BM25 here. */
  contributions: number[];
  /** Against the best passage by each: BM25 and the cosine are 1 there, and the reranker's score is 0. */
  keywords: number;
  nearness: number;
  relevance: number;
  /** The share of the question's words that it holds, and that it does with its neighbours. */
  coverage: number;
  sourceCoverage: number;
  /** The same, of the question's last words. */
  endCoverage: number;
  subject: string | undefined;
  /** Its subject's type, if the question speaks of that. */
  askedType: EntityType | undefined;
  /** It is the first passage of its source. */
  isOpening: boolean;
  /** How much of its subject the question holds. */
  subjectAsked: number;
  /** The question's names that it is about, and those that it mentions. */
  about: AskedName[];
  mentions: AskedName[];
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

export type FeatureGroup = "opening" | "addition" | "link";

/** One passage added to a chain. */
export interface Step {
  target: Target;
  link: Link | undefined;
  /** By group, each in the order of its weights. */
  features: Partial<Record<FeatureGroup, number[]>>;
}
