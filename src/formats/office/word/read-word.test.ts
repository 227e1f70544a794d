import { describe, expect, test } from "vitest";
import { documentOf, entriesOf } from "../../../../test/read-files.ts";
import { docxOf, fixture, WORD } from "../testing/packages.ts";

const r = (text, formats = "") => `<w:r><w:rPr>${formats}</w:rPr><w:t>${text}</w:t></w:r>`;
const p = (content, formats = "") =>
  `<w:p><w:pPr>${formats}</w:pPr>${content.startsWith("<") ? content : r(content)}</w:p>`;
const sign = (type, settings = "") => `<w:r><w:fldChar w:fldCharType="${type}">${settings}</w:fldChar></w:r>`;
const opening = (code) => `${sign("begin")}<w:r><w:instrText>${code}</w:instrText></w:r>${sign("separate")}`;
const field = (code, result) => opening(code) + r(result) + sign("end");
const row = (cells, settings = "") =>
  `<w:tr><w:trPr>${settings}</w:trPr>${cells.map((cell) => `<w:tc>${cell.startsWith("<") ? cell : p(cell)}</w:tc>`).join("")}</w:tr>`;
const table = (...rows) => `<w:tbl>${rows.join("")}</w:tbl>`;
const styled = (id) => `<w:pStyle w:val="${id}"/>`;
const listed = (list, level = 0) => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`;

const DEFINITIONS = {
  "styles styles.xml": `<w:styles ${WORD}>
    <w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
    <w:style w:styleId="Step"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="Tip"><w:basedOn w:val="Hint"/></w:style>
    <w:style w:styleId="Banded"><w:tblStylePr w:type="firstRow"/></w:style>
  </w:styles>`,
  "numbering numbering.xml": `<w:numbering ${WORD}>
    <w:abstractNum w:abstractNumId="0">
      <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
      <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%1(%2)"/></w:lvl>
    </w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="3"><w:abstractNumId w:val="0"/>
      <w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>
    </w:num>
  </w:numbering>`,
};

const read = (body, related) => documentOf("a.docx", docxOf(body, { ...DEFINITIONS, ...related }));
const linesOf = async (body, related) => (await read(body, related)).text.split("\n").filter(Boolean);
const kindsOf = async (body) => (await read(body)).blocks.map((block) => block.kind);

describe("numbers", () => {
  test("count on through lists that share a definition", async () => {
    const body = p("Scope", styled("berschrift1") + listed(1)) + p("Terms", styled("berschrift1") + listed(1));
    expect(await linesOf(body + p("Pay", listed(2, 1)))).toEqual(["# 1. Scope", "# 2. Terms", "2(i) Pay"]);
  });

  test("start again where Word was told to", async () => {
    const step = p("Go", styled("Step"));
    expect(await linesOf(step + step + p("Go", listed(3)) + step)).toEqual(["1. Go", "2. Go", "1. Go", "2. Go"]);
  });

  test("skip a deleted paragraph", async () => {
    const deleted = p("<w:del><w:r><w:delText>Old</w:delText></w:r></w:del>", `${listed(1)}<w:rPr><w:del/></w:rPr>`);
    expect(await linesOf(deleted + p("New", listed(1)))).toEqual(["1. New"]);
  });
});

describe("text", () => {
  const checkbox = sign("begin", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + sign("end");
  const choices = '<w:result w:val="1"/><w:listEntry w:val="No"/><w:listEntry w:val="Yes"/>';
  const box = `<w:pict><w:txbxContent>${p("Boxed", listed(1))}</w:txbxContent></w:pict>`;
  const math = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"';
  const raised = '<w:vertAlign w:val="superscript"/>';

  test.each([
    ["a field's result", p(r("See ") + field("REF _Ref1 \\h", "4.2")), "See 4.2"],
    ["a checkbox", p(checkbox + r(" Agreed")), "☒ Agreed"],
    ["a choice", p(sign("begin", `<w:ffData><w:ddList>${choices}</w:ddList></w:ffData>`) + sign("end")), "Yes"],
    ["a symbol", p(`<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>${r("5")}`), "≥5"],
    ["a power", p(r("1") + r("st", raised) + r(" of 10") + r("1", raised) + r("2", raised)), "1st of 10^12"],
    ["a power that is moved up", p(r("10") + r("6", '<w:position w:val="8"/>')), "10^6"],
    ["struck-out words", p(r("a") + r(" b ", "<w:strike/>") + r("c ", "<w:strike/>") + r("d")), "a ~~b c~~ d"],
    ["no hidden style", p("Secret", styled("Tip")) + p(r("Shown", '<w:vanish w:val="0"/>'), styled("Tip")), "Shown"],
    [
      "a word with its reading",
      p(`<w:r><w:ruby><w:rt>${r("みなと")}</w:rt><w:rubyBase>${r("港")}</w:rubyBase></w:ruby></w:r>`),
      "港",
    ],
    ["an equation", `<w:p ${math}><m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath></w:p>`, "x=1"],
    [
      "a text box once",
      p(
        `<w:r><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r>`,
      ),
      "1. Boxed",
    ],
    [
      "what follows contents that never end",
      p(`${opening("TOC")}<w:hyperlink>${r("Scope 1")}</w:hyperlink>`) + p("Body"),
      "Body",
    ],
  ])("has %s", async (_, body, line) => {
    expect(await linesOf(body)).toEqual([line]);
  });

  test("has each header and footer once, without page numbers", async () => {
    const margin = (content) => `<w:hdr ${WORD}>${content}</w:hdr>`;
    const covered = `<w:tcPr><w:vMerge/></w:tcPr>${p("Covered")}`;
    const document = await read(p("Body"), {
      "header header1.xml": margin(p(r("Draft | Seite ") + field("PAGE", "2") + r(" von ") + field("NUMPAGES", "9"))),
      "header header2.xml": margin(table(row(["Draft"]), row([covered]))),
      "footer footer1.xml": margin(p(`${r("- ")}<w:fldSimple w:instr="PAGE">${r("iv")}</w:fldSimple>${r(" -")}`)),
    });
    expect(document.text).toBe("Body\n\n# Headers and footers\n\nDraft\n");
    expect(document.title).toBe("a");
  });

  test("never has an entity that the file declares", async () => {
    const comments = `<!DOCTYPE c [<!ENTITY e "expanded">]><w:comments ${WORD}><w:comment>${p("&e;")}</w:comment></w:comments>`;
    expect(await linesOf(p("Body"), { "comments comments.xml": comments })).toContain("Comment: &e;");
  });
});

describe("a table", () => {
  const rows = row(["Owner", "Ana"]) + row(["Budget", "500"]);

  test("has a header where the file marks or styles one, but not in a form", async () => {
    expect(await kindsOf(table(rows))).toEqual(["row", "row"]);
    expect(await kindsOf(table(row(["Key", "Value"], "<w:tblHeader/>"), rows))).toEqual(["header", "row", "row"]);
    const style = '<w:tblPr><w:tblStyle w:val="Banded"/><w:tblLook w:val="04A0"/></w:tblPr>';
    expect(await kindsOf(table(style, rows))).toEqual(["header", "row"]);
  });

  test("keeps the rows of a content control, and drops deleted ones", async () => {
    const body = table(`<w:sdt><w:sdtContent>${rows}</w:sdtContent></w:sdt>`, row(["Old", "1"], "<w:del/>"));
    expect(await linesOf(body)).toEqual(["| Owner | Ana |", "| Budget | 500 |"]);
  });

  test("is followed by a long table that it holds", async () => {
    const lines = await linesOf(table(row(["Plan", table(rows.repeat(3))]), row(["Due", "May"])));
    expect(lines.slice(1, 4)).toEqual(["| Due | May |", "| Owner | Ana |", "| Budget | 500 |"]);
  });

  test("that lays out a page is read as blocks", async () => {
    const body = table(row([p("Skills", styled("berschrift1")) + p("Rowing"), "Contact"]));
    expect(await linesOf(body)).toEqual(["# Skills", "Rowing", "Contact"]);
  });
});

describe("other files within", () => {
  const picture = p('<w:r><w:pict><v:imagedata r:id="scan.png"/></w:pict></w:r>');

  test("inserted HTML is read in its place", async () => {
    const body = `${p("Before")}<w:altChunk r:id="part.html"/>${p("After")}`;
    expect(await linesOf(body, { "aFChunk part.html": "<h2>Inside</h2>" })).toEqual(["Before", "## Inside", "After"]);
  });

  test("a pasted scan is read when the document has no text", async () => {
    const scan = fixture("scan.png");
    expect(await linesOf(picture, { "image scan.png": scan })).toEqual(["The ferry leaves the harbour at noon"]);
    expect(await linesOf(picture + p("Body"), { "image scan.png": scan })).toEqual(["Body"]);
  }, 30_000);

  test("a damaged scan is reported", async () => {
    const [{ document }, { skipped }] = await entriesOf("a.docx", docxOf(picture, { "image scan.png": "broken" }));
    expect(document.blocks).toEqual([]);
    expect(skipped.name).toBe("a.docx: scan.png");
  });
});

test("a plain first row names two columns if only figures follow", async () => {
  const rows = [row(["Country", "Daily rate"]), row(["France", "€62"]), row(["Spain", "€48"])];
  expect(await kindsOf(table(...rows))).toEqual(["header", "row", "row"]);
});
