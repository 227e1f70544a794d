import { createInterface } from "node:readline";
import { type Command, InvalidArgumentError } from "commander";
import { describeDisagreements } from "../answer/disagreements.ts";
import { joinClaims } from "../answer/join-claims.ts";
import type { Reply } from "../answer/shapes.ts";
import { invalidInput, Problem } from "../errors.ts";
import { datedAs } from "../search/edition.ts";
import { labelBesideHeadings } from "../search/location.ts";
import type { Place } from "../search/place.ts";
import { search } from "../search/search.ts";
import { type Degradation, MOST_RESULTS, question, type SearchResponse } from "../search/shapes.ts";
import { getSourceNamed, getVersion, hasSources } from "../sources/read-sources.ts";
import { printProblem, type Session, withSession } from "./session.ts";
import { withoutControls } from "./terminal.ts";

const NOTES = { grounded: "Grounded: each claim is supported by its sources.", review: "Review:", warning: "Warning:" };

export function addAskCommands(program: Command): void {
  program
    .command("search")
    .description("find the passages that best match a question")
    .argument("<question...>", "the question, or - to read one a line")
    .option("--top <n>", "how many passages", parseTop, 10)
    .action((words: string[], { top }: { top: number }, command: Command) =>
      forEachQuestion(command, words, async ({ app, reader, print }, question) => {
        const response = await search(app, reader, { graph: app.graph, question, top });
        print(response, renderResults(response));
        return response.degraded;
      }),
    );

  program
    .command("ask")
    .description("answer a question, with citations")
    .argument("<question...>", "the question, or - to read one a line")
    .action((words: string[], _options, command: Command) =>
      forEachQuestion(command, words, async ({ app, reader, print }, question) => {
        const { reply } = await app.answer(reader, { graph: app.graph, question });
        print(reply, renderReply(reply));
        return reply.degraded;
      }),
    );

  program
    .command("show")
    .description("print a source's stored text, exactly")
    .argument("<external-id>", "its externalId or sourceId; with --json, - reads one a line")
    .option("--source-version <id>", "an earlier version, from a citation's sourceVersionId")
    .action((argument: string, { sourceVersion }: { sourceVersion?: string }, command: Command) =>
      forEachInput(command, argument, async ({ app, reader, json, print }, name) => {
        const { id } = await getSourceNamed(app.store.db, reader, app.graph, name);
        const { source, version } = await getVersion(app.store.db, reader, id, sourceVersion);
        const { text } = version;
        if (json)
          print(
            { externalId: source.externalId, sourceId: id, sourceVersionId: version.id, title: source.title, text },
            text,
          );
        else process.stdout.write(process.stdout.isTTY ? withoutControls(text) : text);
      }),
    );
}

function parseTop(text: string): number {
  const top = Number(text);
  if (!Number.isInteger(top) || top < 1 || top > MOST_RESULTS)
    throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_RESULTS}.`);
  return top;
}

function forEachQuestion(
  command: Command,
  words: string[],
  run: (session: Session, question: string) => Promise<Degradation[]>,
): Promise<void> {
  const told = new Set<string>();
  return forEachInput(command, words.join(" "), async (session, input) => {
    const parsed = question.safeParse(input);
    if (!parsed.success) throw new Problem("invalid", `The question: ${invalidInput(parsed.error).message}`);
    const { app, reader } = session;
    const options = { type: "custom", userId: reader.kind === "user" ? reader.email : undefined } as const;
    const degraded = await app.tracing.tracer.trace(`tracepilot ${command.name()}`, options, () =>
      run(session, parsed.data),
    );
    for (const { stage, reason } of degraded) {
      if (!told.has(stage + reason)) session.progress.say(`Degraded (${stage}): ${reason}`);
      told.add(stage + reason);
    }
  });
}

function forEachInput(
  command: Command,
  argument: string,
  run: (session: Session, input: string) => Promise<void>,
): Promise<void> {
  const runAll = async (session: Session) => {
    await sayIfEmpty(session);
    if (argument !== "-") return run(session, argument);
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (!line.trim()) continue;
      await run(session, line).catch((error: unknown) => printProblem(session, error));
    }
  };
  return withSession(command, runAll, { takesReader: true });
}

/** A mistyped `--graph` or `--data` would otherwise look like a question without an answer. */
async function sayIfEmpty({ app, progress }: Session): Promise<void> {
  if (await hasSources(app.store.db, app.graph)) return;
  const place =
    app.store.dialect === "postgres" ? "the database at DATABASE_URL" : `the data folder ${app.settings.dataDirectory}`;
  progress.say(
    `Nothing is indexed in the graph "${app.graph}" of ${place}. Check --graph and --data, or run: tracepilot ingest PATH`,
  );
}

function renderPlace({ externalId, title, headingPath, location, date }: Place): string {
  const details = [externalId, labelBesideHeadings(location), datedAs(date)].filter(Boolean).join(", ");
  return `${[...new Set([title, ...headingPath])].join(" › ")} (${details})`;
}

function renderResults({ results }: SearchResponse): string {
  return (
    results.map((result, at) => `${at + 1}. ${renderPlace(result)}\n   ${result.snippet.text}`).join("\n\n") ||
    "Nothing matches."
  );
}

function renderReply({ answer, claims, citations, disagreements, nearest, trust, doubts = [] }: Reply): string {
  if (!trust)
    return [
      answer,
      ...(nearest.length > 0 ? ["", "Nearest sources:"] : []),
      ...nearest.map((one) => `- ${renderPlace(one)}`),
    ].join("\n");
  const text = joinClaims(claims, ({ citations, label, reason }) => {
    const marks = ` ${citations.map((at) => `[${at + 1}]`).join("")}`;
    return label && label !== "entailed" ? `${marks} (${label}: ${reason})` : marks;
  });
  const sources = citations.map(
    (one, at) => `[${at + 1}] ${renderPlace(one)}, characters ${one.charStart}–${one.charEnd}`,
  );
  return [
    text,
    ...describeDisagreements({ disagreements, citations }),
    sources.join("\n"),
    [NOTES[trust], ...doubts].join(" "),
  ].join("\n\n");
}
