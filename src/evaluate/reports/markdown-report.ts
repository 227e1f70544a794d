import type { RunDetail } from "../runs/shapes.ts";
import { describeBaseline, headlineOf, metricRows, notesOn, verdictOn } from "./summary.ts";

export function markdownReport(run: RunDetail): string {
  const findings = (run.gate?.findings ?? []).map(
    ({ status, severity, message }) => `- **${status} ${severity}** ${plain(message)}`,
  );
  const cases = run.results.map((one) => [one.case.id, one.case.question, verdictOn(one), notesOn(one).join(" ")]);
  const sections = [
    `## ${plain(headlineOf(run))}`,
    describeBaseline(run),
    findings.join("\n"),
    table(metricRows(run)),
    table([["Case", "Question", "Result", "Why"], ...cases]),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function table([header = [], ...rows]: string[][]): string {
  const lines = [header, header.map(() => "---"), ...rows.map((cells) => cells.map(plain))];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** On one line, and with no markup. Code hosts link addresses and mentions even if escaped, so a joiner splits those. */
function plain(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\`*_~[\]<>|&#$]/g, "\\$&")
    .replace(/@(?=[\p{L}\p{N}])|:(?=\/\/)|\bwww(?=\.)/giu, "$&\u2060");
}
