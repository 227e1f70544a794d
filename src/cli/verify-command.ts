import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Command } from "commander";
import { invalidInput, messageOf, Problem } from "../errors.ts";
import { type Verification, verifyRequest } from "../verify/shapes.ts";
import { verify } from "../verify/verify.ts";
import { printProblem, type Session, withSession } from "./session.ts";

const SHAPE = 'Give {"answer": "…", "sources": ["…"]}.';

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("check each claim of any system's answer against its sources")
    .argument("<input>", "{answer, sources} as JSON, a file that holds it, or - to read one a line")
    .action((input: string, _options, command: Command) =>
      withSession(command, async (session) => {
        if (input !== "-")
          return verifyOne(session, input.trimStart().startsWith("{") ? input : await readInput(input));
        for await (const json of standardInputs())
          await verifyOne(session, json).catch((error: unknown) => printProblem(session, error));
      }),
    );
}

/** One a line, unless the first line is a lone brace: then all of the input is one, pretty-printed. */
async function* standardInputs(): AsyncGenerator<string> {
  const whole: string[] = [];
  let isWhole: boolean | undefined;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (!line.trim()) continue;
    isWhole ??= line.trim() === "{";
    if (isWhole) whole.push(line);
    else yield line;
  }
  if (isWhole) yield whole.join("\n");
}

async function readInput(path: string): Promise<string> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new Problem("invalid", `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  });
  return new TextDecoder().decode(bytes);
}

async function verifyOne({ app, print }: Session, json: string): Promise<void> {
  const request = verifyRequest.safeParse(parseJson(json));
  if (!request.success) throw new Problem("invalid", `${invalidInput(request.error).message}. ${SHAPE}`);
  const verification = await verify(app.models, request.data);
  print(verification, render(verification));
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json.trim());
  } catch (cause) {
    throw new Problem("invalid", `That is not JSON (${messageOf(cause)}). ${SHAPE}`, { cause });
  }
}

function render({ claims }: Verification): string {
  const blocks = claims.map(({ claim, label, reason, evidence }) =>
    [`${label}: ${claim}`, `  ${reason}`, ...evidence.map(({ source, quote }) => `  [${source + 1}] ${quote}`)].join(
      "\n",
    ),
  );
  return blocks.join("\n\n") || "The answer makes no claim.";
}
