const NAMES = "January February March April May June July August September October November December".split(" ");
export const MONTH = String.raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b`;

/** "Mar", "MAR-26", "2026-03", "2026-03-04", "03/2026" and "04.03.2026". In "03/04/2026" the month cannot be told. */
const MENTION = new RegExp(
  String.raw`\b(${MONTH})|(?<![\w-])(?:19|20)\d\d[-/](\d\d?)\b|(?<![\w/.])(?:\d\d?\.(?=\d\d?\.))?(\d\d?)[./](?:19|20)\d\d\b`,
  "gi",
);

/** The full English names of the months that the text names, abbreviates or dates. */
export function monthsIn(text: string): string[] {
  const months = new Set<string>();
  for (const [, name, afterYear, beforeYear] of text.matchAll(MENTION)) {
    const month = name
      ? NAMES.find((full) => full.toLowerCase().startsWith(name.toLowerCase()))
      : NAMES[Number(afterYear ?? beforeYear) - 1];
    if (month) months.add(month);
  }
  return [...months];
}
