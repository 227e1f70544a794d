import type { Anchor, Block } from "../backend/shapes.ts";
import { anchorAt, numberedLinesOf } from "./anchors.ts";
import { MarkedText, type Marking } from "./marked-text.tsx";
import { cellsOf, type Group } from "./sections.ts";

// The page has its own h1, so a document's headings start one level down.
const HEADINGS = [
  { Tag: "h2", className: "mt-8 text-2xl tracking-tight" },
  { Tag: "h3", className: "mt-8 text-xl tracking-tight" },
] as const;
const MINOR_HEADING = { Tag: "h4", className: "mt-6 text-base" } as const;
const DEEPEST_INDENT = 6;

/** A table with more columns than this scrolls sideways, and its cells are not squeezed. */
const MOST_FITTED_COLUMNS = 6;

interface Props {
  group: Group;
  marking: Marking;
  anchors: Anchor[];
}

export function BlockGroup(props: Props) {
  const { divider } = props.group;
  return (
    <>
      {divider && (
        <p className="mt-6 flex select-none items-center gap-3 font-medium text-muted text-xs after:flex-1 after:border-line after:border-t">
          {divider}
        </p>
      )}
      <Content {...props} />
    </>
  );
}

function Content({ group, marking, anchors }: Props) {
  const { first, blocks } = group;
  const content = <MarkedText {...marking} range={first} />;
  switch (first.kind) {
    case "heading": {
      const { Tag, className } = HEADINGS[(first.level ?? 1) - 1] ?? MINOR_HEADING;
      return <Tag className={`mb-3 font-semibold ${className}`}>{content}</Tag>;
    }
    case "paragraph":
      return (
        <p dir="auto" className="my-3 whitespace-pre-line">
          {content}
        </p>
      );
    case "code":
      if (anchorAt(anchors, first.start)?.line) return <NumberedLines {...{ group, marking, anchors }} />;
      return <pre className="my-4 whitespace-pre-wrap rounded-xl border bg-sunken p-4 text-sm">{content}</pre>;
    case "item":
      return (
        <ul className="my-3 space-y-1.5">
          {blocks.map((item) => (
            <Item key={item.start} item={item} marking={marking} />
          ))}
        </ul>
      );
    case "header":
    case "row":
      return <Table {...{ group, marking, anchors }} />;
  }
}

/** The numbers are generated content, so that they are not copied with the code. */
function NumberedLines({ group, marking, anchors }: Props) {
  const lines = numberedLinesOf(marking.text, anchors, group.first).map((line) => (
    <span
      key={line.start}
      data-line={line.number}
      className="block min-h-lh ps-12 before:float-start before:-ms-15 before:w-11 before:text-end before:text-muted before:text-xs before:leading-5 before:content-[attr(data-line)]"
    >
      <MarkedText {...marking} range={line} />
    </span>
  ));
  return <pre className="my-5 whitespace-pre-wrap text-sm">{lines}</pre>;
}

function Item({ item, marking }: { item: Block; marking: Marking }) {
  const indent = Math.min((item.level ?? 1) - 1, DEEPEST_INDENT);
  return (
    <li dir="auto" className="flex gap-2" style={{ marginInlineStart: `${indent * 1.5}rem` }}>
      <span className="min-w-4 shrink-0 text-end text-muted tabular-nums">{item.marker?.replace(/^[-*+]$/, "•")}</span>
      <span className="min-w-0">
        <MarkedText {...marking} range={item} />
      </span>
    </li>
  );
}

function Table({ group: { first, header, blocks }, marking, anchors }: Props) {
  const isWide = cellsOf(marking.text, header ?? first).length > MOST_FITTED_COLUMNS;
  const isNumbered = anchorAt(anchors, first.start)?.row !== undefined;
  const cells = (row: Block, Cell: "th" | "td") => (
    <>
      {isNumbered && (
        <th
          scope="row"
          className="sticky start-0 w-0 select-none whitespace-nowrap bg-sunken px-2 py-2 text-end align-top font-normal! text-muted text-xs tabular-nums leading-5"
        >
          <span className="sr-only">Row </span>
          {anchorAt(anchors, row.start)?.row}
        </th>
      )}
      {cellsOf(marking.text, row).map((cell) => (
        <Cell key={cell.start} className="px-3 py-2 text-start align-top">
          <MarkedText {...marking} range={cell} isCell />
        </Cell>
      ))}
    </>
  );
  const table = (
    <table className={`text-sm ${isWide ? "w-max min-w-full [&_td]:max-w-80" : "w-full"}`}>
      {header && (
        <thead className="sticky top-0 z-1 border-b bg-sunken [&_th]:font-semibold">
          <tr>{cells(header, "th")}</tr>
        </thead>
      )}
      <tbody className="divide-y">
        {blocks.map((row) => (
          <tr key={row.start}>{cells(row, "td")}</tr>
        ))}
      </tbody>
    </table>
  );
  // A sheet scrolls with the page, which keeps its column names and row numbers in sight.
  if (isNumbered) return <div className="my-4 w-fit min-w-full overflow-clip rounded-xl border">{table}</div>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must be scrollable from the keyboard
    <div tabIndex={0} className="my-4 overflow-x-auto rounded-xl border">
      {table}
    </div>
  );
}
