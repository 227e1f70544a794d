import type { Command } from "commander";
import { OPERATOR, type Reader } from "../access/reader.ts";
import { readerWithEmail } from "../access/users.ts";
import { type App, createApp } from "../app/app.ts";
import { readSettings, type Settings } from "../config/settings.ts";
import { Problem } from "../errors.ts";
import { describeModel } from "../models/models.ts";
import { ProgressLine, withoutControls } from "./terminal.ts";

export interface GlobalOptions {
  data?: string;
  graph: string;
  as?: string;
  json?: boolean;
}

export interface Session {
  app: App;
  reader: Reader;
  progress: ProgressLine;
  json: boolean;
  /** Prints the value as one line of JSON with `--json`, and as `text` otherwise. */
  print(value: unknown, text: string): void;
}

export function settingsOf(command: Command): Settings {
  const { data } = command.optsWithGlobals<GlobalOptions>();
  return readSettings({ ...process.env, ...(data && { TRACEPILOT_DATA: data }) });
}

/** Opens the application for one command, and shows model downloads while it runs. */
export async function withSession(
  command: Command,
  run: (session: Session) => Promise<void>,
  { isServer = false, takesReader = false } = {},
): Promise<void> {
  const { graph, as, json = false } = command.optsWithGlobals<GlobalOptions>();
  if (as !== undefined && !takesReader)
    throw new Problem("invalid", `--as does not apply to "${command.name()}", which only the operator runs.`);
  const app = await createApp(settingsOf(command), { graph, waitForDownloads: !isServer });
  const progress = new ProgressLine();
  progress.follow(() => {
    const busy = app.models.local.status().find(({ state }) => state === "downloading" || state === "building");
    return busy && describeModel(busy);
  });
  try {
    const reader = as === undefined ? OPERATOR : await readerWithEmail(app.store.db, as);
    const print = (value: unknown, text: string) => {
      progress.clear();
      console.log(json ? JSON.stringify(value) : withoutControls(text));
    };
    await run({ app, reader, progress, json, print });
  } finally {
    progress.stop();
    await app.close();
  }
}

/** In a batch, a bad line gets an error in its place, so that outputs stay in step with inputs. */
export function printProblem({ print }: Session, error: unknown): void {
  if (!(error instanceof Problem)) throw error;
  print({ error: error.message }, error.message);
  process.exitCode = 1;
}

export function untilStopped(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}
