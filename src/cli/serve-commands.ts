import type { Command } from "commander";
import { invitationLink, inviteFirstAdmin } from "../access/invitations.ts";
import { startBackground } from "../app/background.ts";
import { messageOf } from "../errors.ts";
import { openPath } from "../ingest/open-path.ts";
import { ingestReport } from "../ingest/source-writer.ts";
import type { JobEnding } from "../jobs/worker.ts";
import { everydayModels } from "../models/models.ts";
import { type Session, untilStopped, withSession } from "./session.ts";
import { describeCounts, describeOmissions, followJobs, READERS_OPTION } from "./source-commands.ts";

export function addServeCommands(program: Command): void {
  program
    .command("serve")
    .description("run the web app, the API and the worker, and keep the given folders in sync")
    .argument("[path...]")
    .option(...READERS_OPTION)
    .option("--no-worker", 'leave jobs to "tracepilot worker"')
    .action((paths: string[], options: { readers?: string[]; worker: boolean }, command: Command) =>
      withSession(command, (session) => serve(session, paths, options), { isServer: true }),
    );

  program
    .command("worker")
    .description("run queued jobs until stopped")
    .action((_options, command: Command) =>
      withSession(command, async (session) => {
        followJobs(session);
        const stop = startBackground(session.app, { watched: [], runsJobs: true, onJobEnd: announcer(session) });
        session.progress.say("The worker is waiting for jobs.");
        await untilStopped();
        await stop();
      }),
    );
}

async function serve(
  session: Session,
  paths: string[],
  options: { readers?: string[]; worker: boolean },
): Promise<void> {
  const { app, progress, print } = session;
  const watched = [];
  for (const path of paths) watched.push(await openPath(app.store.db, app.graph, path, options.readers));

  const stopped = untilStopped();
  const { startServer } = await import("../http/server.ts");
  const server = await startServer(app);
  const url = app.settings.publicUrl ?? server.url;
  const token = await inviteFirstAdmin(app.store.db);
  const setupLink = token && invitationLink(url, token);
  const setup = setupLink ? `\nCreate the first admin with this one-time link:\n\n  ${setupLink}\n` : "";
  print({ url, setupLink }, `TracePilot is running at ${url}${setup}`);

  followJobs(session);
  const stopBackground = startBackground(app, { watched, runsJobs: options.worker, onJobEnd: announcer(session) });
  void warmUp(session).catch((error: unknown) => progress.say(messageOf(error)));
  await stopped;
  await Promise.all([server.stop(), stopBackground()]);
}

/** So that the first question waits for neither the index nor a model. */
async function warmUp({ app }: Session): Promise<void> {
  await app.indexes(app.graph);
  for (const model of everydayModels(app.models)) await app.models.local.prepare(model);
}

/** Folders are synced again and again, so only news is announced. */
function announcer({ progress }: Session): (job: JobEnding) => void {
  const lastSaid = new Map<string, string>();
  return ({ lane, title, result, error }) => {
    const { data: report } = ingestReport.safeParse(result);
    // An upload's error names its file already.
    const failure = error?.startsWith(`${title}: `) ? error : `${title}: ${error}`;
    const omissions = error ? failure : report ? describeOmissions(report).join("\n") : "";
    const hasChanged = report && (report.added + report.updated + report.removed > 0 || !lastSaid.has(lane));
    if (omissions && omissions !== lastSaid.get(lane)) progress.say(omissions);
    if (hasChanged) progress.say(`${title}: ${describeCounts(report)}`);
    lastSaid.set(lane, omissions);
  };
}
