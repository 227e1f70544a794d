const inUtc = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const inLocalTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** In UTC, as the date filters count days. */
export function documentDate(iso: string): string {
  return Number.isNaN(Date.parse(iso)) ? iso : inUtc.format(new Date(iso));
}

export function localDate(iso: string): string {
  return inLocalTime.format(new Date(iso));
}

const toTheSecond = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function localTime(time: string | number): string {
  const date = new Date(time);
  // A sender's clock can say anything.
  return Number.isNaN(date.getTime()) ? "unknown" : toTheSecond.format(date);
}
