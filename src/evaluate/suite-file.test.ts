import { expect, test } from "vitest";
import { readNamedSuite } from "./suite-file.ts";

const CASE = '{"id": "a", "question": "Is https://example.com/café open?", "minSources": 1}';
const casesOf = (content) => readNamedSuite("suite.json", Buffer.from(content)).cases;

test.each([
  ["UTF-16", Buffer.from(`\ufeff[${CASE}]`, "utf16le")],
  ["Windows-1252", Buffer.from(`[${CASE}]`, "latin1")],
  ["comments and trailing commas", `// Checks\r\n{"cases": [ /* one */ ${CASE.replace("}", ",}")},\r\n]}`],
  ["JSON Lines in a fence", `\`\`\`json\r\n// Checks\r\n${CASE}\r\n\`\`\``],
  ["nulls and a quoted number", CASE.replace(": 1", ': "1", "requiredValues": null')],
])("a suite saved with %s reads as a clean one", (_how, content) => expect(casesOf(content)).toEqual(casesOf(CASE)));

test("a mistake below a comment is reported on its own line", () =>
  expect(() => casesOf(`/* One\n */\n${CASE}\n{oops`)).toThrow("line 4: not valid JSON"));
