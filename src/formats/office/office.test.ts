import { describe, expect, test } from "vitest";
import { documentOf, entriesOf, locationIn } from "../../../test/read-files.ts";
import { changed, fixture, zipOf } from "./testing/packages.ts";

const HANDBOOK = `# Working at the harbour

# Part I Terms

4. Payment
  4.1 Invoices are sent monthly.
  4.2 They are due in thirty days.[^1]
    (a) by transfer

[^1]: Holidays do not count.

The deposit is ~~200~~ 300 euros.

5. Notice

## Equipment

- Vest
  - Size X-L

A locker has 2 m^3, says the <plan>.[^2]

[^2]: Measured in spring.

Keys are at the gate.

Map of pier 9

The load is \\frac{a+b}{c^{2}} at most.

# Part II Fares

| Route | Season | Fare |
| North | Summer | 12 |
| North | Winter | Adult / 9; Child / 4 |
| South, all year |  | 7 |

# Headers and footers

Larkspur Ferries

Approved by the board

Internal use only

# Comments

Comment by Ines: Should this be 400?
`;

const headersOf = ({ text, blocks }) =>
  blocks.filter((block) => block.kind === "header").map((block) => text.slice(block.start, block.end));

const asStrict = (xml) =>
  xml.replace(
    /http:\/\/schemas\.openxmlformats\.org\/(\w+ml|officeDocument)\/2006\//g,
    "http://purl.oclc.org/ooxml/$1/",
  );

describe.each(["docx", "odt"])("a handbook saved as %s", (extension) => {
  const name = `handbook.${extension}`;

  test("reads as its program shows it", async () => {
    const [{ document, date }] = await entriesOf(name, fixture(name));
    expect(document.text).toBe(HANDBOOK);
    expect(document.title).toBe("Harbour handbook");
    expect(date).toMatch(/^2026-03-04/);
    expect(headersOf(document)).toEqual(["| Route | Season | Fare |"]);
    expect(document.links.map(({ start, end, href }) => [document.text.slice(start, end), href])).toEqual([
      ["the <plan>", "https://example.com/lockers?a=1&b=2"],
    ]);
  });

  test.each(["Quarterly report template", "Harbour handbook 2019", "Title"])("is not called %s", async (stale) => {
    const bytes = changed(name, (xml) => xml.replace("Harbour handbook", stale));
    expect((await documentOf(`title ${name}`, bytes)).title).toBe("Working at the harbour");
  });
});

describe.each(["pptx", "odp"])("a deck saved as %s", (extension) => {
  const name = `deck.${extension}`;

  test("has its slides in the order shown, and their shapes in reading order", async () => {
    const document = await documentOf(name, fixture(name));
    expect(document.title).toBe("Ferry plan");
    expect(document.text.replaceAll("\n\n", "\n")).toContain(
      `# Ferry plan
For the board
# Goals
- Open the north route
  - Hire two pilots
## Speaker notes
Mention the grant.
# Steps
First we build.
Then we paint.
Last comes the launch.
# Fleet
| Port | Ship | Captain |
| Oban | Heron | Ines |
| Oban | Tern | Malik |
# Use
Chart: Seats taken
`,
    );
    const phrases = ["Ferry plan", "the grant", "we paint", "Malik", "April", "Spare (hidden slide)"];
    expect(phrases.map((phrase) => locationIn(document, phrase).slide)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(headersOf(document)).toEqual(["| Port | Ship | Captain |", "|  | Heron | Tern |"]);
  });

  test("names a slide without a title by its number, and passes over an empty one", async () => {
    const document = await documentOf(
      name,
      changed(name, (xml) => xml.replace(/>(Steps|Spare)</g, "><")),
    );
    expect(document.text).toContain("# Slide 3\n\nFirst we build.");
    expect(document.text).not.toContain("hidden");
  });
});

describe("PowerPoint", () => {
  const withShape = (shape, added, relationship = "") =>
    changed(
      "deck.pptx",
      (xml, path) =>
        /slide1\.xml/.test(path) && path.includes("/slides/")
          ? xml.replace("</p:spTree>", `${shape}$&`).replace("</Relationships>", `${relationship}$&`)
          : xml,
      added,
    );
  const shape = (settings, content) =>
    `<p:sp><p:nvSpPr>${settings}</p:nvSpPr><p:txBody><a:p>${content}</a:p></p:txBody></p:sp>`;

  test("shows a chart's values as formatted, and keeps a gap in its place", async () => {
    const { text } = await documentOf("deck.pptx", fixture("deck.pptx"));
    expect(text).toContain("| March | 50% |  |\n| April | 75% | 25% |");
  });

  test("reads a scatter chart", async () => {
    const bytes = changed("deck.pptx", (xml) => xml.replace(/c:cat>/g, "c:xVal>").replace(/c:val>/g, "c:yVal>"));
    expect((await documentOf("deck.pptx", bytes)).text).toContain("| April | 75% | 25% |");
  });

  test("leaves out slide numbers, footers and hidden shapes", async () => {
    const unread = "<a:r><a:t>Unread</a:t></a:r>";
    const shapes = [
      shape('<p:nvPr><p:ph type="ftr"/></p:nvPr>', unread),
      shape('<p:cNvPr hidden="1"/>', unread),
      shape("", '<a:fld type="slidenum"><a:t>Unread</a:t></a:fld>'),
    ];
    expect((await documentOf("deck.pptx", withShape(shapes.join("")))).text).not.toContain("Unread");
  });

  test("reads SmartArt", async () => {
    const diagram = 'xmlns:dgm="http://schemas.openxmlformats.org/drawingml/2006/diagram"';
    const bytes = withShape(
      `<p:graphicFrame><a:graphic><dgm:relIds ${diagram} r:dm="art"/></a:graphic></p:graphicFrame>`,
      {
        "ppt/art.xml": `<dgm:dataModel ${diagram} xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
          <dgm:pt><dgm:t><a:p><a:r><a:t>Ines</a:t></a:r></a:p><a:p><a:r><a:t>Captain</a:t></a:r></a:p></dgm:t></dgm:pt>
        </dgm:dataModel>`,
      },
      '<Relationship Id="art" Type="relationships/diagramData" Target="../art.xml"/>',
    );
    expect(locationIn(await documentOf("deck.pptx", bytes), "- Ines Captain")).toEqual({ slide: 2 });
  });

  test("reports a missing slide, and keeps the numbers of the others", async () => {
    const bytes = changed("deck.pptx", (xml, path) => (path === "ppt/slides/slide1.xml" ? undefined : xml));
    const [{ document }, { skipped }] = await entriesOf("deck.pptx", bytes);
    expect(locationIn(document, "Steps")).toEqual({ slide: 3 });
    expect(skipped.name).toBe("deck.pptx: slide 2");
  });

  test("refuses too many slides", async () => {
    const bytes = changed("deck.pptx", (xml) => xml.replace("</p:sldIdLst>", `${"<p:sldId/>".repeat(10_000)}$&`));
    await expect(entriesOf("deck.pptx", bytes)).rejects.toThrow("slides is over the limit of 10,000");
  });
});

describe("OpenDocument text", () => {
  const textOf = async (body) => {
    const bytes = changed("handbook.odt", (xml) =>
      xml.replace(/<office:text\b.*<\/office:text>/s, `<office:text>${body}</office:text>`),
    );
    return (await documentOf("a.odt", bytes)).text;
  };

  test("counts on in a deeper list after an interruption", async () => {
    const clause = "<text:list><text:list-item><text:p>Clause</text:p></text:list-item></text:list>";
    const text = await textOf(`
      <text:list xml:id="a" text:style-name="L1"><text:list-item><text:h>Terms</text:h>${clause}</text:list-item></text:list>
      <text:p>Aside</text:p>
      <text:list text:continue-list="a" text:style-name="L1"><text:list-item>${clause}</text:list-item></text:list>`);
    expect(text).toContain("# 4. Terms\n\n  4.1 Clause\n\nAside\n\n  4.2 Clause\n");
  });

  test("has no text in a template of only styles", async () => {
    const bytes = changed("handbook.odt", (xml, path) => (path === "content.xml" ? undefined : xml));
    expect((await documentOf("a.ott", bytes)).blocks).toEqual([]);
  });

  test("reads a shape that belongs to a page", async () => {
    const text = await textOf("<draw:custom-shape><text:p>Gate 4</text:p><text:p>Open</text:p></draw:custom-shape>");
    expect(text).toContain("Gate 4\n\nOpen");
  });
});

describe.each(["handbook.docx", "deck.pptx"])("%s from another program", (name) => {
  test.each([
    ["is Strict", asStrict],
    [
      "has other prefixes",
      (xml) => xml.replace(/(?<=<\/?|\s)([wpa]):/g, "n$1:").replace(/xmlns:([wpa])=/g, "xmlns:n$1="),
    ],
    ["is in UTF-16", (xml) => Buffer.from(`\ufeff${xml.replace(/UTF-8/i, "UTF-16")}`, "utf16le")],
  ])("reads the same when it %s", async (_, change) => {
    expect(await documentOf(name, changed(name, change))).toEqual(await documentOf(name, fixture(name)));
  });
});

describe("a file that cannot be read", () => {
  const compound = Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from("EncryptedPackage", "utf16le")]);
  const locked = changed("handbook.odt", (xml) => xml.replace("</manifest:manifest>", "<manifest:encryption-data/>$&"));
  const deep = changed("handbook.docx", (xml) => xml.replace("<w:body>", `$&${"<w:sdt>".repeat(300)}`));

  test.each([
    ["a.docx", "it is encrypted", compound],
    ["a.pptx", "it is encrypted", compound],
    ["a.odt", "it is encrypted", locked],
    ["a.docx", "it is damaged, or is not a Word document", fixture("handbook.docx").subarray(0, 5000)],
    ["a.epub", "it is damaged, or is not an EPUB book", zipOf({ "a.txt": "text" })],
    ["a.docx", "it is a .pptx file under another extension", fixture("deck.pptx")],
    ["a.pptx", "it is a .docx file under another extension", fixture("handbook.docx")],
    ["a.docx", "it is a .rtf file under another extension", "{\\rtf1 Text}"],
    ["a.docx", "the nesting of its XML is over the limit", deep],
    ["a.doc", "save it as .docx", "any"],
    ["a.ppt", "save it as .pptx", "any"],
  ])("%s says that %s", async (name, cause, bytes) => {
    await expect(entriesOf(name, bytes)).rejects.toThrow(cause);
  });
});
