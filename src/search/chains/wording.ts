const MARKERS = {
  /** A thing described by its relation to another: "the author of the fix". */
  nesting:
    /\b(?:of|by|for|behind|from|in|to) (?:the|a|an|this|that) [\w-]+(?: [\w-]+){0,2} (?:of|behind|for|in|by|from)\b|\b(?:the|a|an) [\w-]+(?: [\w-]+){0,2} (?:that|which|who|whom|whose|where)\b|\bwhose\b|\w['’]s\b/gi,
  relation: /\b(?:who|whom|caused? by|depends? on|which (?:pr|pull request|ticket|team|service)|led to|behind)\b/gi,
  comparison: /\b(?:both|same|in common|earlier|later|first|older|younger|longer|more|or)\b/gi,
  concept: /\b(?:explain|describe|overview|architecture|summar\w+|why|how (?:do|does|can|should|to))\b/gi,
  personal: /\b(?:i|my|me|we|our)\b/gi,
  asking: /\b(?:what|which|who|whom|whose|when|where|how|why)\b|\?/gi,
};

/** The words of each kind that a question holds. English only: in other languages the results alone decide. */
export type Wording = Record<keyof typeof MARKERS, string[]>;

export function wordingOf(question: string): Wording {
  const found = (pattern: RegExp) => question.toLowerCase().match(pattern) ?? [];
  const { nesting, relation, comparison, concept, personal, asking } = MARKERS;
  return {
    nesting: found(nesting),
    relation: found(relation),
    comparison: found(comparison),
    concept: found(concept),
    personal: found(personal),
    asking: found(asking),
  };
}
