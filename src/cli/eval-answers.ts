import { writeFileSync } from "node:fs";
import { runSuite } from "../app/run-suites.ts";
import { invalidInput, messageOf, Problem } from "../errors.ts";
import { baselineFileText, readBaselineFile } from "../evaluate/gate/baseline-file.ts";
import { baselineMode } from "../evaluate/gate/shapes.ts";
import { junitReport } from "../evaluate/reports/junit-report.ts";
import { markdownReport } from "../evaluate/reports/markdown-report.ts";
import { describeBaseline, headlineOf, metricRows, notesOn, verdictOn } from "../evaluate/reports/summary.ts";
import { cancelRun, pinRun, type RunRequest, startRun, updateUnfinished } from "../evaluate/runs/manage-runs.ts";
import { getRun } from "../evaluate/runs/read-runs.ts";
import { type RunDetail, runOptions } from "../evaluate/runs/shapes.ts";
import { baselineOfRun, storedRun } from "../evaluate/runs/stored-results.ts";
import { storable } from "../text/storable.ts";
import { type Session, untilStopped } from "./session.ts";
import { alignColumns } from "./terminal.ts";

export interface AnswerOptions {
  baseline?: string;
  window?: string;
  repeats?: string;
  pin?: boolean;
  saveBaseline?: string;
  junit?: string;
  markdown?: string;
}

export function runRequestOf({ baseline, window, repeats }: AnswerOptions): Omit<RunRequest, "suiteId"> {
  const mode = baselineMode.safeParse(baseline).data;
  const numberIn = (text: string | undefined) => (text === undefined ? undefined : Number(text));
  const { data, error } = runOptions.safeParse({
    baseline: mode,
    window: numberIn(window),
    repeats: numberIn(repeats),
  });
  if (error) throw new Problem("invalid", `--${invalidInput(error).message}`);
  if (window !== undefined && mode !== "window") throw new Problem("invalid", "--window needs --baseline window.");
  return {
    options: data,
    runBy: "caller",
    baseline: mode || baseline === undefined ? undefined : readBaselineFile(baseline),
  };
}

export async function evaluateAnswers(session: Session, request: RunRequest, options: AnswerOptions): Promise<void> {
  const { app, reader, progress, print } = session;
  const { id } = await startRun(app, reader, request);
  await execute(session, id);
  let run = await getRun(app, reader, id);
  if (!run.gate || !run.figures) throw new Problem("conflict", `The run was ${run.state}.`);

  const hasFailed = run.gate.status === "FAIL";
  const isPinned = options.pin && run.figures.degradedCases === 0;
  if (isPinned) run = { ...run, ...(await pinRun(app, reader, id)) };
  const degraded = (await storedRun(app.store.db, id))?.results.flatMap(({ text }) => text.degraded) ?? [];
  for (const { stage, reason } of new Map(degraded.map((one) => [one.stage, one])).values())
    progress.say(`Degraded (${stage}): ${reason}`);
  print(run, renderRun(run));

  if (options.junit !== undefined) writeFileSync(options.junit, junitReport(run));
  if (options.markdown !== undefined) writeFileSync(options.markdown, markdownReport(run));
  if (hasFailed && !isPinned) {
    process.exitCode = 1;
    if (options.pin) progress.say("A degraded run cannot be a baseline.");
    else if (options.saveBaseline !== undefined)
      progress.say("The baseline was not written, since the run failed. Add --pin to accept it.");
  } else if (options.saveBaseline !== undefined) {
    writeFileSync(options.saveBaseline, baselineFileText(await baselineOfRun(app.store.db, id)));
  }
}

async function execute({ app, reader, progress }: Session, id: string): Promise<void> {
  let status: string | undefined;
  progress.follow(() => status);
  const stopping = new AbortController();
  void untilStopped().then(() => stopping.abort());
  const report = (done: number, total: number) => {
    status = `Answering: ${done} of ${total}`;
  };
  try {
    await runSuite(app, id, { signal: stopping.signal, report });
  } catch (error) {
    if (stopping.signal.aborted) return void (await cancelRun(app, reader, id));
    await updateUnfinished(app.store.db, id, { state: "failed", error: storable(messageOf(error)) });
    throw error;
  } finally {
    progress.stop();
  }
}

function renderRun(run: RunDetail): string {
  const oneLine = (text: string) => text.replace(/\s+/g, " ");
  const cases = run.results.flatMap((one) => [
    oneLine(`${one.case.id} (${verdictOn(one)}): ${one.case.question}`),
    ...notesOn(one).map((note) => `    ${oneLine(note)}`),
  ]);
  const findings = run.gate?.findings.map(({ status, severity, message }) =>
    oneLine(`${status} ${severity}: ${message}`),
  );
  const verdict = [describeBaseline(run), ...(findings ?? []), oneLine(headlineOf(run))];
  return [cases.join("\n"), alignColumns(metricRows(run), 1), verdict.join("\n")].join("\n\n");
}
