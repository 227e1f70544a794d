import { type ChildProcess, fork } from "node:child_process";
import { on } from "node:events";
import { Socket } from "node:net";
import { entryPoint } from "../../config/entry-point.ts";
import { Problem } from "../../errors.ts";
import type { Batch, MORE, ReadingSettings, ReadRequest } from "./messages.ts";

/** Parsers have no use for the server's keys and passwords. */
const INHERITED_VARIABLES = /^(PATH|HOME|TMPDIR|TEMP|TMP|LANG|LC_\w+|LD_LIBRARY_PATH|NODE_COMPILE_CACHE|SystemRoot)$/i;
const KEPT_OUTPUT = 4000;

/** The server's side of a process that reads one file at a time. Whatever a file does to it, only that file fails. */
export class ReaderHandle {
  readonly #settings: ReadingSettings;
  readonly #child: ChildProcess;
  readonly #messages: AsyncIterator<Batch[]>;
  #errorOutput = "";
  #hasTimedOut = false;

  constructor(settings: ReadingSettings) {
    this.#settings = settings;
    this.#child = fork(entryPoint("reader-process", import.meta.url), [JSON.stringify(settings)], {
      // Below the whole limit, so that garbage is collected before the watchdog objects to it.
      execArgv: [`--max-old-space-size=${Math.floor(settings.memoryMegabytes * 0.75)}`],
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED_VARIABLES.test(name))),
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr?.on("data", (output) => {
      this.#errorOutput = `${this.#errorOutput}${output}`.slice(-KEPT_OUTPUT);
    });
    this.#messages = on(this.#child, "message", { close: ["close"] });
  }

  get isRunning(): boolean {
    return this.#child.connected && !this.#child.killed;
  }

  /** Sends a request, or asks for more of its answer, and waits for the next pieces. */
  async ask(message: ReadRequest | typeof MORE): Promise<Batch> {
    // A failure to send shows as the end of the process.
    this.#child.send(message, () => {});
    return this.#next();
  }

  /** An idle reader must not keep a command from ending. */
  setIdle(isIdle: boolean): void {
    const output = this.#child.stderr instanceof Socket ? this.#child.stderr : undefined;
    for (const handle of [this.#child, this.#child.channel, output]) handle?.[isIdle ? "unref" : "ref"]();
  }

  kill(): void {
    this.#child.kill("SIGKILL");
  }

  async #next(): Promise<Batch> {
    const timer = setTimeout(() => {
      this.#hasTimedOut = true;
      this.kill();
    }, this.#settings.timeoutSeconds * 1000);
    try {
      for (;;) {
        const { done, value } = await this.#messages.next();
        if (done) throw this.#whyStopped();
        if (value[0]?.pieces) return value[0];
        timer.refresh();
      }
    } finally {
      clearTimeout(timer);
    }
  }

  #whyStopped(): Problem {
    const { timeoutSeconds, memoryMegabytes } = this.#settings;
    if (this.#hasTimedOut)
      return new Problem("tooLarge", `reading it made no progress for ${timeoutSeconds} s (TRACEPILOT_READ_TIMEOUT)`);
    if (this.#errorOutput.includes("out of memory"))
      return new Problem("tooLarge", `reading it takes over ${memoryMegabytes} MB of memory (TRACEPILOT_READ_MEMORY)`);
    const cause = /^\w*Error\b.*/m.exec(this.#errorOutput)?.[0] ?? this.#child.signalCode ?? this.#child.exitCode;
    return new Problem("unavailable", `the process that read it stopped (${cause})`);
  }
}
