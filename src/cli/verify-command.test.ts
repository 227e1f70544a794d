import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../test/command.ts";
import { folderWith, newInstall } from "../../test/fixtures.ts";

const REQUEST = { answer: "The launch is on Nov 11.", sources: ["The launch is on Nov 15."] };
const PRETTY = `\uFEFF${JSON.stringify(REQUEST, null, 2).replaceAll("\n", "\r\n")}`;

test("a batch gives a line for each input, with an error in place of a bad one", async () => {
  const input = `{"answer": "Hi"}\r\nnonsense\n\n${JSON.stringify(REQUEST)}\n`;
  const { status, stdout } = await run(await newInstall(), ["verify", "--json", "-"], { input });
  expect(status).toBe(1);
  expect(JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`)).toMatchObject([
    { error: expect.stringContaining("sources") },
    { error: expect.stringContaining("not JSON") },
    { trust: "warning", claims: [{ label: "contradicted" }] },
  ]);
});

test.each(["a file", "the standard input"])("reads pretty-printed JSON from %s", async (from) => {
  const given = from === "a file" ? join(folderWith({ "answer.json": PRETTY }), "answer.json") : "-";
  expect(await run(await newInstall(), ["verify", given], { input: PRETTY })).toMatchObject({
    status: 0,
    stdout: `contradicted: The launch is on Nov 11.
  It says "Nov 11" where the source says "Nov 15".
  [1] The launch is on Nov 15.
`,
  });
});
