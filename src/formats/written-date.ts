const MONTHS = "january february march april may june july august september october november december".split(" ");

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* /;
const FORMS = [
  /^(?<year>\d{4})[-/. ](?<month>\d\d?|[a-z]{3,})[-/. ](?<day>\d\d?)(?!\d)/,
  /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(st|nd|rd|th)?(, ?| )(?<year>\d{4})\b/,
  /^(?<day>\d\d?)(st|nd|rd|th|\.)?[ -](of )?(?<month>[a-z]{3,})[.,]*[ -](?<year>\d{4})\b/,
];

/** Reads only a date that can mean one day: 01/02/2020 could be in either month. */
export function isoDateOf(written: string): string | undefined {
  if (/^\d{4}-\d\d-\d\d/.test(written) && !Number.isNaN(Date.parse(written))) return written;
  const text = written.toLowerCase().replace(WEEKDAY, "");
  const { year, month, day } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (!month) return undefined;
  const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month));
  const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  return date.getUTCMonth() === monthIndex ? date.toISOString().slice(0, 10) : undefined;
}
