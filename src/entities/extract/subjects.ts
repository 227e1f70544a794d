import type { Mention } from "../mention.ts";
import { keyOf } from "../name-key.ts";

/** "Caliber .50 is a…", "Ray Stark (1915–2004) was…" */
const DEFINED = /^["“ ]*((?:[^\n(,]{2,80}?))["” ]*(?:\(|,| (?:is|was|are|were) )/u;
const PRONOUN =
  /^(?:it|he|she|they|this|these|there|in|on|at|as|after|by|during|when|while|although|if|for|from|with)\b/i;

/** What every chunk of a source is about: its title, and the name that its text opens by defining. */
export function subjectsOf({ title, text }: { title: string; text: string }): Mention[] {
  const lead = DEFINED.exec(text)?.[1];
  const subjects: Mention[] = [];
  const add = (label: string, role: Mention["role"]) => {
    const key = keyOf(label);
    if (key && !subjects.some((subject) => subject.key === key))
      subjects.push({ start: 0, end: 0, label, key, type: "Other", role, confidence: role === "subject" ? 1 : 0.6 });
  };
  // What stands in brackets tells namesakes apart, and other texts leave it out.
  add(title.replace(/\s*\(.*\)$/, ""), "subject");
  if (lead && !PRONOUN.test(lead)) add(lead, "lead");
  return subjects;
}
