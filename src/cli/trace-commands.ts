import { randomBytes } from "node:crypto";
import { mkdtempDisposableSync, unwatchFile, watchFile } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Command } from "commander";
import { addUser, readerWithEmail } from "../access/users.ts";
import { type App, createApp } from "../app/app.ts";
import { readSettings } from "../config/settings.ts";
import { messageOf, Problem } from "../errors.ts";
import { DEFAULT_GRAPH } from "../sources/collections.ts";
import { createProject } from "../traces/projects.ts";
import { deleteTracesOf } from "../traces/retention.ts";
import { saveSpans } from "../traces/save-spans.ts";
import { type GlobalOptions, untilStopped } from "./session.ts";
import { withoutControls } from "./terminal.ts";

const MOST_FAULTS_SHOWN = 10;

export function addTraceCommands(program: Command): void {
  program
    .command("traces")
    .description("view a trace file in the browser")
    .argument("<file>", "from the SDK's FileStore, JsonExporter or SqliteStore, or OTLP JSON")
    .option("--port <number>", "where to listen (default: any free port)", "0")
    .action((file: string, { port }: { port: string }, command: Command) =>
      view(file, port, command.optsWithGlobals<GlobalOptions>().json ?? false),
    );
}

/** Serves the file from a throwaway store, so that it is read and shown just as a server's traces are. */
async function view(path: string, port: string, json: boolean): Promise<void> {
  const stopped = untilStopped();
  using data = mkdtempDisposableSync(join(tmpdir(), "tracepilot-viewer-"));
  const settings = readSettings({ TRACEPILOT_DATA: data.path, PORT: port });
  const app = await createApp(settings, { graph: DEFAULT_GRAPH, waitForDownloads: false });
  let loading = Promise.resolve();
  try {
    const [email, file] = ["you@viewer.invalid", basename(path)];
    await addUser(app.store.db, { email, role: "viewer" });
    const user = await readerWithEmail(app.store.db, email);
    const { id: projectId } = await createProject(app.store.db, user, file);
    await load(app, projectId, path);
    watchFile(path, { interval: 1000 }, () => {
      loading = loading.then(() => load(app, projectId, path)).catch((error: unknown) => warn(messageOf(error)));
    });

    const [{ startServer }, { createViewerApi }] = await Promise.all([
      import("../http/server.ts"),
      import("../http/viewer-api.ts"),
    ]);
    const token = randomBytes(24).toString("base64url");
    const server = await startServer(app, createViewerApi(app, { file, user, projectId, token }));
    const url = `${server.url}/open/${token}`;
    console.log(json ? JSON.stringify({ url }) : `Open this link. Ctrl+C stops the viewer.\n\n  ${url}\n`);
    await stopped;
    await server.stop();
  } finally {
    unwatchFile(path);
    await loading;
    await app.close();
  }
}

async function load({ store }: App, projectId: string, path: string): Promise<void> {
  const { readTraceFile } = await import("../traces/trace-file.ts");
  const { spans, faults } = await readTraceFile(path);
  if (spans.length === 0) throw new Problem("invalid", `${path} holds no traces.${faults[0] ? `\n${faults[0]}` : ""}`);
  for (const fault of faults.slice(0, MOST_FAULTS_SHOWN)) warn(`Skipped ${fault}`);
  if (faults.length > MOST_FAULTS_SHOWN) warn(`Skipped ${faults.length - MOST_FAULTS_SHOWN} more.`);
  await deleteTracesOf(store.db, projectId);
  const overflow = await saveSpans(store, projectId, spans);
  if (overflow > 0) warn(`Skipped ${overflow} spans of traces that are too long to show.`);
}

function warn(message: string): void {
  console.error(withoutControls(message));
}
