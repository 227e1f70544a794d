/** A table's row is stored as `| a | b |`. */
export function readableQuote(quote: string): string {
  return quote.replace(/^\| (.*) \|$/gm, (_row, cells: string) =>
    cells.replaceAll(" | ", " · ").replaceAll("\\|", "|"),
  );
}
