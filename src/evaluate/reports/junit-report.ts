import { html as xml } from "hono/html";
import type { RunDetail } from "../runs/shapes.ts";
import { headlineOf, notesOn } from "./summary.ts";

/** What XML cannot hold, even escaped. */
const FORBIDDEN = /[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu;

interface Test {
  name: string;
  seconds: number;
  hasFailed: boolean;
  notes: string[];
}

/** A test for each case, and one for the gate, which a run that did not finish has not passed. */
export function junitReport(run: RunDetail): string {
  const { suiteName, gate } = run;
  const findings = (gate?.findings ?? []).map(({ status, severity, message }) => `${status} ${severity}: ${message}`);
  const tests: Test[] = [
    ...run.results.map((result) => ({
      name: `${result.case.id}: ${result.case.question}`,
      seconds: result.latencyMs / 1000,
      hasFailed: !result.passed,
      notes: notesOn(result),
    })),
    {
      name: "Regression gate",
      seconds: 0,
      hasFailed: !gate || gate.status === "FAIL",
      notes: [headlineOf(run), ...findings],
    },
  ];
  const elements = tests.map(({ name, seconds, hasFailed, notes }) => {
    const text = notes.join("\n");
    const body = hasFailed
      ? xml`<failure message="${notes.join(" ")}">${text}</failure>`
      : text && xml`<system-out>${text}</system-out>`;
    return xml`    <testcase classname="${suiteName}" name="${name}" time="${seconds.toFixed(3)}">${body}</testcase>\n`;
  });
  const counts = xml`tests="${tests.length}" failures="${tests.filter((test) => test.hasFailed).length}" errors="0"`;
  const document = xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="${suiteName}" ${counts}>
${elements}  </testsuite>
</testsuites>
`;
  return String(document).replace(FORBIDDEN, "\ufffd");
}
