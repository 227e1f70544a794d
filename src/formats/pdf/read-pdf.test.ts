import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { documentOf, entriesOf, locationIn } from "../../../test/read-files.ts";
import { LIMITS } from "../limits.ts";
import { ocrLanguages, setOcrLanguages } from "../ocr/languages.ts";
import { longReport } from "./testing/long-report.ts";
import { renderPage } from "./testing/render-page.ts";
import { text, writePdf } from "./testing/write-pdf.ts";

const fixture = (name) => readFileSync(new URL(`testing/${name}`, import.meta.url));
const textOf = async (...content) => (await documentOf("a.pdf", writePdf([{ content }]))).text.trim();
const page = (words) => ({ content: [text(72, 300, words)] });

test("a long report has its title, its tables, and a box for every word on every page", async () => {
  const { title, text, blocks, anchors, originals } = await documentOf("a.pdf", longReport(12));
  expect(title).toBe("Operations Review");
  expect(text).not.toMatch(/Northwind|Page \d/);
  expect(anchors.map((anchor) => anchor.page)).toEqual(Array.from({ length: 12 }, (_, at) => at + 1));
  const wording = (kind) =>
    blocks.filter((block) => block.kind === kind).map(({ start, end }) => text.slice(start, end));
  expect(new Set(wording("header"))).toEqual(new Set(["| Depot | Orders | Returns | Cost |"]));
  expect(
    wording("paragraph")
      .slice(0, -1)
      .filter((paragraph) => !/^[A-Z].*\.$/.test(paragraph)),
  ).toEqual([]);
  expect(originals[0].pages.flat().map(([start, end]) => text.slice(start, end))).toEqual(text.match(/[^\s|#]+/g));
});

describe("glyphs", () => {
  test("accents, ligatures, doubled and spaced letters are read as they look", async () => {
    const tex =
      "BT /Standard 10 Tf 72 600 Td [(A \\256ne caf) -110 (\\302) 443 (e, na) 30 (\\310) 303 (\\365ve.)] TJ ET";
    const doubled = [72, 72.3].map((x) => text(x, 230, "Said once."));
    const spaced = text(72, 260, "ANNUAL REPORT 2026", { state: "3 Tc" });
    expect(await textOf(tex, ...doubled, spaced)).toBe("A fine café, naïve.\n\nSaid once.\n\nANNUAL REPORT 2026");
  });

  test("a raised mark is not part of a figure, but an exponent is part of its unit", async () => {
    const raised = (digit) => `/Regular 7 Tf 4 Ts (${digit}) Tj /Regular 10 Tf 0 Ts`;
    const line = `BT /Regular 10 Tf 72 600 Td (It cost 750) Tj ${raised(1)} ( for 12 m) Tj ${raised(2)} (.) Tj ET`;
    expect(await textOf(line)).toBe("It cost 750 ¹ for 12 m².");
  });

  test("a drop cap starts its word, and leaders are left out", async () => {
    const opening = [text(96, 100, "nce the depot had a roof, and"), text(96, 112, "then it had none.")];
    expect(await textOf(...opening, text(72, 112, "O", { size: 30 }), text(72, 200, "Roofs..........12"))).toBe(
      "Once the depot had a roof, and then it had none.\n\nRoofs 12",
    );
  });

  test("Japanese gets no spaces, and Hebrew and Arabic are in logical order", async () => {
    expect((await documentOf("a.pdf", fixture("scripts.pdf"))).text.trim().split("\n\n")).toEqual(
      [
        ...fixture("scripts.html")
          .toString()
          .matchAll(/<p[^>]*>(.*)<\/p>/g),
      ].map(([, paragraph]) => paragraph),
    );
  });
});

test.each([
  [0, [1000, 2300]],
  [90, [7200, 1000]],
  [180, [8000, 7200]],
  [270, [2300, 8000]],
])("a cropped page that is rotated by %i has its boxes where a viewer shows the words", async (angle, corner) => {
  const content = [
    text(120, 242, "HI there", { size: 20 }),
    text(120, 262, "my friend.", { size: 20 }),
    text(400, 50, "Trimmed"),
  ];
  const pdf = writePdf([{ content, entries: `/Rotate ${angle}/CropBox[100 258 300 658]` }]);
  const document = await documentOf("a.pdf", pdf);
  expect(document.text).toBe("HI there my friend.\n");
  const [, , left, top] = document.originals[0].pages[0][0];
  expect([left, top].map((edge) => Math.round(edge / 100) * 100)).toEqual(corner);
});

test("filled fields are read in their place, and comments after the page", async () => {
  const objects = [
    "<</Subtype/Widget/FT/Tx/T(name)/V(Jane Roe)/Rect[130 686 300 704]>>",
    "<</Subtype/Widget/FT/Ch/Ff 131072/T(land)/V(de)/Opt[[(fr)(France)][(de)(Germany)]]/Rect[130 666 300 684]>>",
    "<</Subtype/Widget/FT/Btn/T(agree)/V/Yes/AS/Yes/Rect[130 648 144 662]>>",
    "<</Subtype/Widget/FT/Tx/Ff 8192/T(pin)/V(4711)/Rect[130 600 300 618]>>",
    "<</Subtype/Text/Contents(Check this with legal.)/Rect[72 686 92 706]>>",
    "<</Subtype/FreeText/Contents(Signed in York.)/Rect[72 500 300 520]>>",
  ];
  const content = ["Name: ______________", "Country:", "Agreed:"].map((label, at) => text(72, 100 + 20 * at, label));
  const entries = "/Annots[4 0 R 5 0 R 6 0 R 7 0 R 8 0 R 9 0 R]";
  const pdf = writePdf([{ content, entries }], { objects, catalog: "/AcroForm<</Fields[4 0 R 5 0 R 6 0 R 7 0 R]>>" });
  expect((await documentOf("a.pdf", pdf)).text).toBe(
    "| Name: | Jane Roe |\n| Country: | Germany |\n| Agreed: | ☒ |\n\nSigned in York.\n\nCheck this with legal.\n",
  );
});

test("the outline names a heading that looks like any line", async () => {
  const objects = ["<</First 5 0 R>>", "<</Title(Leave)/Dest[0/Fit]/Next 5 0 R>>"];
  const content = [text(72, 100, "2 Leave"), text(72, 130, "Ask first.")];
  const pdf = writePdf([{ content }], { objects, catalog: "/Outlines 4 0 R" });
  expect((await documentOf("a.pdf", pdf)).text).toBe("# 2 Leave\n\nAsk first.\n");
});

test.each([
  ["Travel policy", "Travel policy"],
  ["Notes on Node.js", "Notes on Node.js"],
  ["Microsoft Word - draft3", "my file"],
  ["policy.docx", "my file"],
  ["Untitled-1", "my file"],
  ["PowerPoint Presentation", "my file"],
])("the stated title %s gives %s", async (stated, title) => {
  const info = `/Title(${stated})/CreationDate(D:20240101)/ModDate(D:20260304101500+01'00')`;
  const [entry] = await entriesOf("my-file.PDF", writePdf([page("Hello.")], { info }));
  expect([entry.document.title, entry.date]).toEqual([title, "2026-03-04"]);
});

describe("scans", () => {
  const scanOf = (words) => renderPage(words ? [text(72, 300, words, { size: 14 })] : []);

  test("a scan is recognised, also under a stamp, which is said once", async () => {
    const scan = await scanOf("The boiler was serviced in March.");
    const document = await documentOf(
      "a.pdf",
      writePdf([page("Cover."), { scan, content: [text(72, 700, "Received 4 May")] }]),
    );
    expect(document.text).toMatch(/^Cover\.\n\n.*The boiler was serviced in March\.\n\nReceived 4 May\n$/);
    expect(locationIn(document, "boiler")).toEqual({ page: 2 });
    const [, , left, top] = document.originals[0].pages[1][0];
    expect([left, top].map((edge) => Math.round(edge / 200))).toEqual([6, 18]);
  }, 30_000);

  test("without OCR, scans and garbled text are reported, and blank pages are not", async () => {
    const languages = ocrLanguages();
    onTestFinished(() => setOcrLanguages(languages));
    setOcrLanguages({ codes: ["xyz"], directory: "missing" });
    const scanned = { scan: await scanOf("The boiler was serviced."), content: [] };
    const blank = { scan: { width: 1, height: 1, pixels: Uint8Array.of(230) }, content: [] };
    const garbled = { content: [text(72, 300, "AAAA AAAA AAAA", { font: "Unmapped" })] };
    const pdf = writePdf([page("Cover."), scanned, garbled, blank, { content: [] }]);
    const [{ document }, ...rest] = await entriesOf("a.pdf", pdf);
    expect(document.originals[0].pages.map((words) => words.length)).toEqual([1, 0, 0, 0, 0]);
    expect(rest).toEqual([{ skipped: { name: "a.pdf: pages 2 to 3", reason: expect.stringContaining("needs OCR") } }]);
    await expect(entriesOf("a.pdf", writePdf([scanned]))).rejects.toThrow("needs OCR");
  }, 30_000);
});

describe("bad files", () => {
  // Both are one page from writePdf, after `qpdf --encrypt USER OWNER 256`.
  test("a password is named as the cause, but an owner's password is no obstacle", async () => {
    await expect(entriesOf("a.pdf", fixture("user-password.pdf"))).rejects.toThrow("it is encrypted");
    expect((await documentOf("a.pdf", fixture("owner-password.pdf"))).text).toBe("The safe is behind the clock.\n");
  });

  test("another kind of file, and one that is cut short, say so", async () => {
    await expect(entriesOf("a.pdf", "<html>Sign in</html>")).rejects.toThrow("does not start as one");
    await expect(entriesOf("a.pdf", longReport(3).subarray(0, 3000))).rejects.toThrow("cut short");
  });

  test.each([
    ["is missing", (pdf) => pdf.replace(/(Kids\[\d+ 0 R )\d+/, (_, before) => `${before}99`)],
    [
      "cannot be unpacked",
      (pdf) => pdf.replace(/(Contents[\s\S]*?>>\nstream\n..)[\s\S]{8}/, "$1\xff\xff\xff\xff\xff\xff\xff\xff"),
    ],
  ])("a page that %s is reported, and the others are read", async (_, damage) => {
    const pdf = damage(writePdf(["One.", "Two.", "Three."].map(page)).toString("latin1"));
    const [{ document }, omission] = await entriesOf("a.pdf", Buffer.from(pdf, "latin1"));
    expect(locationIn(document, "Three")).toEqual({ page: 3 });
    expect(omission).toEqual({ skipped: { name: "a.pdf: page 2", reason: "it is damaged" } });
  });

  test("a page whose content breaks partway is named, and its start is kept", async () => {
    const content = Array.from({ length: 50 }, (_, at) => text(72, 100 + 12 * at, `Line ${at ** 5}.`));
    const pdf = writePdf([page("One."), { content }]);
    const end = pdf.lastIndexOf("endstream");
    const [{ document }, omission] = await entriesOf("a.pdf", pdf.fill(0xff, end - 120, end - 60));
    expect(document.text).toContain("Line 32.");
    expect(omission.skipped).toEqual({ name: "a.pdf: page 2", reason: expect.stringContaining("may be missing") });
  });

  test("too many pages are refused", async () => {
    const pdf = writePdf([page("One.")])
      .toString("latin1")
      .replace("/Count 1", `/Count ${LIMITS.pages + 1}`);
    await expect(entriesOf("a.pdf", Buffer.from(pdf, "latin1"))).rejects.toThrow("over the limit of 10,000");
  });
});
