export function formatRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function cellsOf(row: string): string[] {
  return row
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** A row that reads on its own: "Plan: Team; Price: $12". */
export function labelRow(row: string, header: string | undefined): string {
  // A row too long for one chunk comes in pieces, whose cells no longer line up with the names.
  const names = header && row.startsWith("|") ? cellsOf(header) : [];
  return cellsOf(row)
    .map((cell, column) => (cell && names[column] ? `${names[column]}: ${cell}` : cell))
    .filter(Boolean)
    .join("; ");
}
