import { statedFactsPass } from "./reply-checks-facts.ts";
import { leaksIn } from "./reply-checks-leaks.ts";
import { type CheckName, checkName, type ReplyChecks } from "./reply-checks-shapes.ts";

const LENGTH = { least: 30, most: 6000 };
/** Below these a check fails. */
const LEAST = { coverage: 0.6, integrity: 0.8, relevance: 0.4 };
const MOST_OVER_CITING = 0.5;

export interface CitedPassage {
  /** With its title and headings. */
  text: string;
  /** A link of a chain is cited for the way to the answer, whether or not a claim repeats it. */
  isLink: boolean;
}

export interface ReplyToCheck {
  question: string;
  answer: string;
  /** None when it abstains. Leads and the lines on disagreements are ours, and claim nothing. */
  claims: { claim: string; citations: unknown[] }[];
  citationCount: number;
  intactCitations: number;
  /** Each once, however many of its sentences are cited. */
  citedPassages: CitedPassage[];
  retrievedCount: number;
  relevance: number | null;
  isWellFormed: boolean;
  /** Names and dates are spelt differently in another language. */
  isTranslated: boolean;
}

export function checkReply(reply: ReplyToCheck): ReplyChecks {
  const { question, answer, claims, citationCount, citedPassages } = reply;
  const answers = claims.length > 0;
  const said = claims.map(({ claim }) => claim).join("\n");
  const evidence = citedPassages.map(({ text }) => text.replace(/\s+/g, " ")).join("\n");
  const facts = statedFactsPass(said, evidence);
  const coverage = answers ? claims.filter((claim) => claim.citations.length > 0).length / claims.length : null;
  const integrity = citationCount > 0 ? reply.intactCitations / citationCount : null;
  const surplus = citedPassages.filter(({ isLink }) => !isLink).length - claims.length;
  return withFailedChecks({
    formatValidRate: Number(reply.isWellFormed),
    citationCoverageRate: coverage,
    citationIntegrityRate: integrity,
    citationMisattributionRate: integrity === null ? null : 1 - integrity,
    retrievalRelevanceProxy: answers ? reply.relevance : null,
    overCitingRate: citedPassages.length > 0 ? Math.max(0, surplus) / citedPassages.length : null,
    piiLeakDetected: leaksIn(said, `${evidence}\n${question}`),
    mustCitePass: answers ? citationCount > 0 : null,
    // "18 weeks." is a whole answer when its source is a click away.
    lengthPass: answers ? answer.length <= LENGTH.most && (answer.length >= LENGTH.least || coverage === 1) : null,
    abstentionPass: reply.retrievedCount === 0 ? facts.owners === null && facts.dates === null : null,
    ownerCitationPass: reply.isTranslated ? null : facts.owners,
    deadlineCitationPass: reply.isTranslated ? null : facts.dates,
    retrievalRecallPass: null,
  });
}

export function withFailedChecks(checks: Omit<ReplyChecks, "failedChecks">): ReplyChecks {
  const passes: Record<CheckName, boolean | null> = {
    format: checks.formatValidRate === 1,
    citationCoverage: (checks.citationCoverageRate ?? 1) >= LEAST.coverage,
    citationIntegrity: (checks.citationIntegrityRate ?? 1) >= LEAST.integrity,
    retrievalRelevance: (checks.retrievalRelevanceProxy ?? 1) >= LEAST.relevance,
    overCiting: (checks.overCitingRate ?? 0) <= MOST_OVER_CITING,
    piiLeak: !checks.piiLeakDetected,
    mustCite: checks.mustCitePass,
    length: checks.lengthPass,
    abstention: checks.abstentionPass,
    ownerCitation: checks.ownerCitationPass,
    deadlineCitation: checks.deadlineCitationPass,
    retrievalRecall: checks.retrievalRecallPass,
  };
  return { ...checks, failedChecks: checkName.options.filter((name) => passes[name] === false) };
}
