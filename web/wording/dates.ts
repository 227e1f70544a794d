const inUtc = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const inLocalTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** In UTC, as the date filters count days. */
export function documentDate(iso: string): string {
  return Number.isNaN(Date.parse(iso)) ? iso : inUtc.format(new Date(iso));
}

export function localDate(iso: string): string {
  return inLocalTime.format(new Date(iso));
}
