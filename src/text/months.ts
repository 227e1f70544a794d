const NAMES = "January February March April May June July August September October November December".split(" ");
export const MONTH = String.raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b`;

/** "Mar", "MAR-26", "2026-03", "2026-03-04", "03/2026" and "04.03.2026". In "03/04/2026" the month cannot be told. */
const MENTION = new RegExp(
  String.raw`\b(${MONTH})|(?<![\w-])(?:19|20)\d\d[-/](\d\d?)\b|(?<![\w/.])(?:\d\d?\.(?=\d\d?\.))?(\d\d?)[./](?:19|20)\d\d\b`,
  "gi",
);

const EARLY_DAY = /(?<=\b\d{4}-\d\d-0)[1-9]/g;

/** Adds the words in which people ask for a table's months and dates: "2026-03-04" gains "March", "Mar" and "4". */
export function withDatesSpelled(text: string): string {
  const added = new Set(text.match(EARLY_DAY));
  for (const [, name, afterYear, beforeYear] of text.matchAll(MENTION)) {
    const month = name
      ? NAMES.find((full) => full.toLowerCase().startsWith(name.toLowerCase()))
      : NAMES[Number(afterYear ?? beforeYear) - 1];
    if (month) for (const form of [month, month.slice(0, 3)]) if (form !== name) added.add(form);
  }
  return [text, ...added].join(" ");
}
