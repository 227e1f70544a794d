import type { Block } from "../backend/shapes.ts";
import { MarkedText, type Marking } from "./marked-text.tsx";
import { cellsOf, type Group } from "./sections.ts";

// The page has its own h1, so a document's headings start one level down.
const HEADINGS = [
  { Tag: "h2", className: "mt-8 text-2xl tracking-tight" },
  { Tag: "h3", className: "mt-8 text-xl tracking-tight" },
] as const;
const MINOR_HEADING = { Tag: "h4", className: "mt-6 text-base" } as const;
const DEEPEST_INDENT = 6;

export function BlockGroup({ group, marking }: { group: Group; marking: Marking }) {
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
      return <Table group={group} marking={marking} />;
  }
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

function Table({ group: { header, blocks }, marking }: { group: Group; marking: Marking }) {
  const cells = (row: Block, Cell: "th" | "td") =>
    cellsOf(marking.text, row).map((cell) => (
      <Cell key={cell.start} className="px-3 py-2 text-start align-top">
        <MarkedText {...marking} range={cell} isCell />
      </Cell>
    ));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must be scrollable from the keyboard
    <div tabIndex={0} className="my-4 overflow-x-auto rounded-xl border">
      <table className="w-full text-sm">
        {header && (
          <thead className="border-b bg-sunken [&_th]:font-semibold">
            <tr>{cells(header, "th")}</tr>
          </thead>
        )}
        <tbody className="divide-y">
          {blocks.map((row) => (
            <tr key={row.start}>{cells(row, "td")}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
