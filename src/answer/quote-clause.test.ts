import { expect, test } from "vitest";
import { folderWith, newApp } from "../../test/fixtures.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { DocumentBuilder } from "../formats/document-builder.ts";
import { chunkDocument } from "../ingest/chunker.ts";
import { retrieve } from "../search/retrieve.ts";
import { quoteClause } from "./quote-clause.ts";

const FILES = {
  "lease.md":
    "# Lease\n\n4.1 Rent is due as clause 4.2 allows.\n\n4.2 Late rent bears interest. It runs daily.\n\n4.21 Keys are returned.\n\n## 5. Pets\n\nCats are welcome.",
  "loan.md": "# Loan\n\n7.1 The bank lends.\n\n4.2 The borrower repays.",
};

test("a clause is found by its number", async () => {
  const app = await newApp();
  await ingestPaths(app, [folderWith(FILES)]);
  for (const [question, answer] of [
    ["What does clause 4.2 of the lease say?", "4.2 Late rent bears interest. It runs daily."],
    ["What is section 4.2 in the loan?", "4.2 The borrower repays."],
    ["What does section 5 say?", "5. Pets Cats are welcome."],
    ["What does clause 7.1 of the lease say?", ""],
    ["What does clause 4.3 say?", ""],
  ]) {
    const retrieval = await retrieve(app, OPERATOR, { graph: app.graph, question, top: 8, stages: ["keywords"] });
    const quotes = quoteClause(question, retrieval).map(({ text }) => text);
    expect(quotes.join(" "), question).toBe(answer);
  }
  const { reply } = await app.answer(OPERATOR, { graph: app.graph, question: "What does clause 7.1 say?" });
  expect(reply).toMatchObject({ answer: "7.1 The bank lends.", trust: "review" });
});

test("a chunk that opens with a clause holds its number", () => {
  const builder = new DocumentBuilder();
  builder.add({ kind: "item", marker: "4.2" }, "Late rent bears interest.");
  expect(chunkDocument(builder.finish("", "Lease"))[0].text).toBe("4.2 Late rent bears interest.");
});
