export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function timeLeft(seconds: number): string {
  if (seconds < 10) return "a few seconds left";
  if (seconds < 55) return `about ${Math.round(seconds / 5) * 5} seconds left`;
  if (seconds < 5400) return `about ${countOf(Math.round(seconds / 60), "minute")} left`;
  return `about ${countOf(Math.round(seconds / 3600), "hour")} left`;
}

export function timeAgo(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 90) return `${countOf(minutes, "minute")} ago`;
  const hours = Math.round(minutes / 60);
  return `${hours < 48 ? countOf(hours, "hour") : countOf(Math.round(hours / 24), "day")} ago`;
}
