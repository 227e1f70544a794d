import type { Range } from "../../text/document.ts";
import { authorFields, listedLogins, speakersIn } from "./authors.ts";
import { codeNames } from "./code-names.ts";
import { blankOut, type Found } from "./found.ts";
import { identifiersIn } from "./identifiers.ts";
import { type Prose, proseNames } from "./prose-names.ts";
import { typeByCues } from "./type-cues.ts";
import { mayNamePerson } from "./vocabulary.ts";

export interface Sentence extends Prose {
  /** A listing has identifiers, but no prose. */
  isCode: boolean;
  inTechnicalText: boolean;
}

/** The names in one unit, in order. Each rule sees only what the surer ones before it have left. */
export function namesInSentence(sentence: Sentence): Found[] {
  const { text } = sentence;
  const fields = authorFields(text);
  const names: Found[] = [];
  let left = text;
  const take = (found: Found[]) => {
    names.push(...found);
    left = blankOut(left, found);
  };
  take(speakersIn(left));
  take(identifiersIn(left));
  take(fields.flatMap((field) => listedLogins(left, field)));
  take(codeNames(left, sentence.inTechnicalText));
  if (!sentence.isCode) take(proseNames({ ...sentence, text: left }));
  return names.map((found) => described(text, found, fields)).sort((a, b) => a.start - b.start);
}

function described(text: string, found: Found, fields: Range[]): Found {
  const type = typeByCues(text, found);
  const isListed = fields.some(({ start, end }) => start <= found.start && found.end <= end);
  if (isListed && (type === "Other" || type === "Person" || type === "Team") && !isFieldWord(found)) {
    const isTeam = type === "Team" || (/^\p{Lu}/u.test(found.label) && !found.label.split(" ").some(mayNamePerson));
    return { ...found, type: isTeam ? "Team" : "Person", role: "author", otherwise: undefined };
  }
  return { ...found, type, otherwise: found.otherwise?.map((other) => described(text, other, fields)) };
}

/** "Unassigned" is doubtful for its capital alone, and so is "Rose Hill". */
function isFieldWord({ otherwise, label }: Found): boolean {
  return otherwise !== undefined && !label.includes(" ");
}
