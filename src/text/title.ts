const LONGEST_TITLE = 120;

/** What a conversation or a session is called, from its first question. */
export function titleOf(question: string): string {
  return question.slice(0, LONGEST_TITLE).toWellFormed();
}
