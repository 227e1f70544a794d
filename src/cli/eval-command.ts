import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import { messageOf, Problem } from "../errors.ts";
import { expectsAnswer } from "../evaluate/suite.ts";
import { readNamedSuite } from "../evaluate/suite-file.ts";
import { findSuite } from "../evaluate/suites/find-suites.ts";
import { mirrorSuiteFile } from "../evaluate/suites/write-suites.ts";
import { type AnswerOptions, evaluateAnswers, runRequestOf } from "./eval-answers.ts";
import { BASELINE_NAMES, evaluateSearches, parseBaselines, type SearchOptions } from "./eval-searches.ts";
import { type Session, withSession } from "./session.ts";

const ANSWER_OPTIONS = {
  "--answers": "answer and score a suite that has only gold sources",
  "--baseline <mode>": "compare with previous (the default), pinned, window, or a file from --save-baseline",
  "--window <runs>": "how many runs a window baseline is the mean of (default: 5)",
  "--repeats <times>": "ask each question this often, to measure stability (default: 1)",
  "--pin": "make this run the pinned baseline, even if it fails the gate",
  "--save-baseline <file>": "write this run as a baseline",
  "--junit <file>": "write a JUnit report",
  "--markdown <file>": "write a Markdown report",
};

export function addEvalCommand(program: Command): void {
  const command = program
    .command("eval")
    .description("measure the answers or the search on your own questions")
    .argument("<suite>", "a file of JSON Lines or JSON, or the name or id of a stored suite")
    .optionsGroup("Answers:");
  const ofAnswers = Object.entries(ANSWER_OPTIONS).map(([flags, description]) => new Option(flags, description));
  for (const option of ofAnswers) command.addOption(option.conflicts(["compare", "csv"]));
  command
    .optionsGroup("The search alone:")
    .option("--compare <searches>", `also run simpler searches, with commas between: ${BASELINE_NAMES}`, parseBaselines)
    .option("--csv <file>", "write a row for each question")
    .action((named: string, options: SearchOptions & AnswerOptions) => {
      const inFile = existsSync(named) ? readNamedSuite(named) : undefined;
      const request = runRequestOf(options);
      assertWritable(named, options);
      const wantsAnswers = ofAnswers.some((option) => option.attributeName() in options);
      const wantsSearches = "compare" in options || "csv" in options;

      const evaluate = async (session: Session) => {
        const { app, reader } = session;
        if (!inFile) {
          const stored = await findSuite(app, reader, named);
          if (!stored)
            throw new Problem("notFound", `The suite ${named} cannot be read: no file or stored suite has that name.`);
          if (wantsSearches) return evaluateSearches(session, stored, options);
          return evaluateAnswers(session, { ...request, suiteId: stored.id }, options);
        }
        const suite = { ...inFile, graph: app.graph };
        if (wantsSearches || !(wantsAnswers || suite.cases.some(expectsAnswer)))
          return evaluateSearches(session, suite, options);
        const suiteId = await mirrorSuiteFile(app, resolve(named), suite);
        return evaluateAnswers(session, { ...request, suiteId }, options);
      };
      return withSession(command, evaluate, { takesReader: true });
    });
}

/** Before the run, which can take minutes. Only --save-baseline may replace the baseline that is read. */
function assertWritable(
  suite: string,
  { csv, junit, markdown, saveBaseline, baseline }: SearchOptions & AnswerOptions,
) {
  const taken = new Map([[resolve(suite), "the suite"]]);
  const claim = (flag: string, file: string | undefined) => {
    if (file === undefined) return;
    const path = resolve(file);
    if (taken.has(path)) throw new Problem("invalid", `${flag} would overwrite ${taken.get(path)}.`);
    taken.set(path, `the file of ${flag}`);
    try {
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("it is a folder");
      accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
    } catch (error) {
      throw new Problem("invalid", `${flag} ${file} cannot be written: ${messageOf(error)}`, { cause: error });
    }
  };
  claim("--save-baseline", saveBaseline);
  if (baseline !== undefined) taken.set(resolve(baseline), "the baseline");
  claim("--csv", csv);
  claim("--junit", junit);
  claim("--markdown", markdown);
}
