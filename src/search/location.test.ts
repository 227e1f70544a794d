import { expect, test } from "vitest";
import { DocumentBuilder } from "../formats/document-builder.ts";
import { chunkDocument } from "../ingest/chunker.ts";
import { locationOf, passageLabelOf } from "./location.ts";

/** Each step is a location to move to, or a block as `[kind, content]`. */
function documentOf(...steps) {
  const builder = new DocumentBuilder();
  for (const step of steps) {
    if (Array.isArray(step)) builder.add({ kind: step[0], level: 2 }, step[1]);
    else builder.moveTo(step);
  }
  return builder;
}

function chunkWith(builder, quote) {
  const chunk = chunkDocument(builder.finish("Handbook", "")).find(({ text }) => text.includes(quote));
  return { ...chunk, title: "Handbook" };
}

function locate(builder, quote) {
  const chunk = chunkWith(builder, quote);
  const start = chunk.text.indexOf(quote);
  return locationOf(chunk, { start, end: start + quote.length });
}

test.each([
  [{ page: 3 }, "page 3"],
  [{ slide: 7 }, "slide 7"],
  [{ sheet: "Q1", row: 12 }, "sheet Q1, row 12"],
  [{ sheet: "Q1" }, "sheet Q1"],
  [{ line: 40 }, "line 40"],
  [{ attachment: "offer.pdf", page: 2 }, "offer.pdf, page 2"],
])("%o is worded as %s", (location, label) => {
  const builder = documentOf(location, ["heading", "Terms"], ["paragraph", "Net 30."]);
  expect(locate(builder, "Net 30.")).toEqual({ ...location, label });
});

test("a result names all its rows, and a quote only its own", () => {
  const rows = [12, 19, 13].flatMap((row) => [{ sheet: "Q1", row }, ["row", `| Item ${row} |`]]);
  const builder = documentOf({ sheet: "Q1" }, ["heading", "Q1"], ...rows);
  expect(passageLabelOf(chunkWith(builder, "Item 13"))).toBe("sheet Q1, rows 12–19");
  expect(locate(builder, "| Item 13 |").label).toBe("sheet Q1, row 13");
});

test("a sentence that runs on to the next page names both", () => {
  const builder = documentOf({ page: 3 }, ["paragraph", "It ends here. This one runs on. It is over."]);
  builder.moveTo({ page: 4 }, "It ends here. This one ".length);
  expect(locate(builder, "This one runs on.")).toEqual({ page: 3, through: 4, label: "pages 3–4" });
  expect(["It ends here.", "It is over."].map((quote) => locate(builder, quote).label)).toEqual(["page 3", "page 4"]);
});

test("the heading serves where there is no anchor, and a model is not told it twice", () => {
  const builder = documentOf(["paragraph", "Welcome."], ["heading", "Sick leave"], ["paragraph", "Twelve days."]);
  expect(locate(builder, "Welcome.")).toBeUndefined();
  expect(locate(builder, "Twelve days.")).toEqual({ heading: "Sick leave", label: "Sick leave" });
  expect(passageLabelOf(chunkWith(builder, "Twelve days."))).toBeUndefined();

  const mail = documentOf(["paragraph", "See attached."]);
  mail.attach("leave.docx", builder.finish("", "Leave"));
  expect(locate(mail, "Welcome.").label).toBe("leave.docx");
  expect(locate(mail, "Twelve days.").label).toBe("leave.docx, Sick leave");
});
