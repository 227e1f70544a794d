import { formatRow } from "../../text/table.ts";
import type { DocumentBuilder } from "../document-builder.ts";
import { regionsOf } from "./find-tables.ts";
import { filledIn, type Grid, type GridRow } from "./grid.ts";

const LONGEST_TITLE = 120;
const LONGEST_KEY = 80;
/** A sentence, a field, a footnote or a remark. */
const NO_TITLE = /[.!?。]$|: |^(?:[*#†(=`]|notes?\b|sources?\b|total\b|generated\b|exported\b|end of\b)|^\P{L}*$/iu;

/** Adds a sheet under its name: its titles, notes and tables in order, and then its comments. */
export function addGrid(builder: DocumentBuilder, { name: sheet, rows }: Grid): void {
  if (rows.length === 0) return;
  const moveTo = ({ number: row }: GridRow) => builder.moveTo(sheet === undefined ? { row } : { sheet, row });
  if (sheet !== undefined) {
    builder.moveTo({ sheet });
    builder.add({ kind: "heading", level: 1 }, sheet);
  }

  const regions = regionsOf(rows.filter(({ cells }) => cells.length > 0));
  const lastTable = Math.max(0, regions.findLastIndex((region) => "rows" in region) - 1);
  let hasTitle = false;
  for (const [at, region] of regions.entries()) {
    if ("note" in region) {
      const text = textOf(region.note);
      const isTitle: boolean = !hasTitle && at <= lastTable && regions.length > 1 && readsAsTitle(region.note, text);
      moveTo(region.note);
      builder.add(isTitle ? { kind: "heading", level: sheet === undefined ? 1 : 2 } : { kind: "paragraph" }, text);
      hasTitle ||= isTitle;
      continue;
    }
    hasTitle = false;
    if (region.header) {
      moveTo(region.header);
      builder.add({ kind: "header" }, formatRow(region.header.cells));
    }
    for (const row of region.rows) {
      moveTo(row);
      builder.add({ kind: "row" }, formatRow(row.cells));
    }
  }

  for (const row of rows) {
    for (const { column, text } of row.comments ?? []) {
      const about = [...new Set([row.cells.find(Boolean), row.cells[column]])].flatMap(
        (cell) => cell?.slice(0, LONGEST_KEY) || [],
      );
      moveTo(row);
      builder.add({ kind: "paragraph" }, `Comment${about.length > 0 ? ` on ${about.join(", ")}` : ""}: ${text}`);
    }
  }
}

function readsAsTitle(row: GridRow, text: string): boolean {
  return filledIn(row) === 1 && text.length <= LONGEST_TITLE && !NO_TITLE.test(text);
}

function textOf({ cells }: GridRow): string {
  const [label = "", ...values] = cells.filter(Boolean);
  return values.length === 0 ? label : `${label.replace(/:$/, "")}: ${values.join("; ")}`;
}
