import { deflateSync } from "node:zlib";

/** Helvetica's advance widths from " " to "~", in thousandths of an em. */
const WIDTHS = `278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556
  278 278 584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944
  667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500 278 556
  500 722 500 500 500 334 260 334 584`
  .split(/\s+/)
  .map(Number);

export const PAGE = { width: 612, height: 792 };

export interface TestPage {
  /** Operators of the content stream. */
  content: string[];
  /** Further entries of the page's dictionary. */
  entries?: string;
  /** Drawn over the whole page, as a scanner does. */
  scan?: { width: number; height: number; pixels: Uint8Array };
}

export function widthOfText(words: string, size = 10): number {
  return [...words].reduce((sum, letter) => sum + (WIDTHS[letter.charCodeAt(0) - 32] ?? 556), 0) * (size / 1000);
}

/** Text whose baseline is `y` points below the top of the page. */
export function text(x: number, y: number, words: string, { size = 10, font = "Regular", state = "" } = {}): string {
  return `q BT /${font} ${size} Tf ${state} ${x} ${PAGE.height - y} Td (${words.replace(/[\\()]/g, "\\$&")}) Tj ET Q`;
}

export function rule(x0: number, y0: number, x1: number, y1: number): string {
  return `${x0} ${PAGE.height - y0} m ${x1} ${PAGE.height - y1} l S`;
}

export function wrap(paragraph: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of paragraph.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOfText(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Object 1 is the catalogue and 2 the page tree. `objects` are numbered from 4, and the pages follow them. */
export function writePdf(pages: TestPage[], { info = "", catalog = "", objects = [] as string[] } = {}): Buffer {
  const bodies = [`<</Type/Catalog/Pages 2 0 R ${catalog}>>`, "", `<<${info}>>`, ...objects];
  const add = (body: string) => `${bodies.push(body)} 0 R`;
  const stream = (entries: string, bytes: Uint8Array) => {
    const packed = deflateSync(bytes).toString("latin1");
    return add(`<<${entries}/Filter/FlateDecode/Length ${packed.length}>>\nstream\n${packed}\nendstream`);
  };
  const font = (name: string, encoding = "/WinAnsiEncoding") =>
    add(`<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding ${encoding}>>`);
  const toPrivateUse = stream("", Buffer.from("1 beginbfrange <21> <7E> <E021> endbfrange"));
  const unmapped = font("Helvetica", `/WinAnsiEncoding/ToUnicode ${toPrivateUse}`);
  const fonts = `/Regular ${font("Helvetica")}/Bold ${font("Helvetica-Bold")}/Standard ${font("Helvetica", "<<>>")}/Unmapped ${unmapped}`;
  const kids = pages.map(({ content, entries = "", scan }) => {
    const image = `/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8/Width ${scan?.width}/Height ${scan?.height}`;
    const pictures = scan ? `/XObject<</Scan ${stream(image, scan.pixels)}>>` : "";
    const backdrop = scan ? `q ${PAGE.width} 0 0 ${PAGE.height} 0 0 cm /Scan Do Q\n` : "";
    const contents = stream("", Buffer.from(backdrop + content.join("\n"), "latin1"));
    return add(`<</Type/Page/Parent 2 0 R/Contents ${contents}/Resources<</Font<<${fonts}>>${pictures}>>${entries}>>`);
  });
  bodies[1] = `<</Type/Pages/Count ${kids.length}/Kids[${kids.join(" ")}]/MediaBox[0 0 ${PAGE.width} ${PAGE.height}]>>`;

  let file = "%PDF-1.7\n";
  let table = `xref\n0 ${bodies.length + 1}\n0000000000 65535 f \n`;
  bodies.forEach((body, at) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${body}\nendobj\n`;
  });
  const trailer = `trailer\n<</Size ${bodies.length + 1}/Root 1 0 R/Info 3 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}
