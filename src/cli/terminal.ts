import type { JobStatus } from "../jobs/job-status.ts";

const REDRAW_MS = 200;
/** In a log, each update is a line of its own. */
const LOG_EVERY_MS = 5000;

/** Documents and file names must not steer the terminal. */
export function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

/** A file's name may hold a line break, and pass for another line of a report. */
export function onOneLine(text: string): string {
  return text.replaceAll("\n", "\ufffd");
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first `textColumns` are flush left, and the others flush right. */
export function alignColumns(rows: string[][], textColumns: number): string {
  const widths = rows[0]?.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? [];
  const aligned = (cell: string, at: number) =>
    at < textColumns ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0);
  return rows.map((cells) => cells.map(aligned).join("  ").trimEnd()).join("\n");
}

export function describeProgress({ title, progress }: JobStatus): string | undefined {
  if (!progress || progress.done === progress.total) return undefined;
  const { done, total, secondsLeft } = progress;
  const left =
    secondsLeft === null
      ? ""
      : `, about ${secondsLeft > 90 ? `${Math.round(secondsLeft / 60)} min` : `${secondsLeft} s`} left`;
  return onOneLine(`${title}: ${done} of ${total}${left}`);
}

/** One line on standard error, showing whichever of the things that it follows is under way. */
export class ProgressLine {
  readonly #sources: (() => string | undefined | Promise<string | undefined>)[] = [];
  readonly #timer = setInterval(() => this.#draw().catch(() => {}), REDRAW_MS).unref();
  #shown = "";
  #loggedAt = 0;
  #isStopped = false;

  follow(source: () => string | undefined | Promise<string | undefined>): void {
    this.#sources.push(source);
  }

  /** Prints a line that stays. */
  say(text: string): void {
    this.clear();
    console.error(withoutControls(text));
  }

  clear(): void {
    if (process.stderr.isTTY && this.#shown) process.stderr.write("\r\x1b[K");
    this.#shown = "";
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#isStopped = true;
    this.clear();
  }

  async #draw(): Promise<void> {
    let text = "";
    for (const source of this.#sources) text ||= withoutControls((await source()) ?? "");
    if (text === this.#shown || this.#isStopped) return;
    if (process.stderr.isTTY) {
      process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
      this.#shown = text;
    } else if (text && Date.now() - this.#loggedAt > LOG_EVERY_MS) {
      console.error(text);
      this.#shown = text;
      this.#loggedAt = Date.now();
    }
  }
}
