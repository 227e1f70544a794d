const QUESTION_WORD = "(?:who|what|when|where|which|why|how)";
const OPENS_QUESTION = new RegExp(String.raw`^${QUESTION_WORD}\b`, "i");
/** Not in "when and where is it?", whose first half is no question by itself. */
const BETWEEN_PARTS = new RegExp(String.raw`(?<!\b${QUESTION_WORD},?) and (?=${QUESTION_WORD}\b)`, "i");
const MOST_PARTS = 3;
const LIST =
  /^(?:list|(?:what|which) are|what(?: is|['’]s) (?:on|in))\b|(?<=^(?:what|which) .{1,60} )do (?:I|we) need\b/i;
const OVERVIEW = /^(?:summari[sz]e|tell me about|(?:give me |what is )?an? (?:\w+ )?(?:overview|summary) of)\b/i;

/** "Who owns it, and when is it due?" asks two things. None for a question that asks one. */
export function partsOf(question: string): string[] {
  const parts = question.split(BETWEEN_PARTS);
  if (!OPENS_QUESTION.test(question) || parts.length < 2 || parts.length > MOST_PARTS) return [];
  return parts.map((part) => `${part.replace(/[,?]$/, "")}?`);
}

/** Whether the wording asks for more than a fact, and the rest of the question: what it is about. */
export function breadthOf(question: string): { wants: "list" | "overview"; subject: string } | undefined {
  if (OVERVIEW.test(question)) return { wants: "overview", subject: question.replace(OVERVIEW, "") };
  return LIST.test(question) ? { wants: "list", subject: question.replace(LIST, "") } : undefined;
}
