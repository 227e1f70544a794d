import type { ParsingOptions, WorkBook } from "@e965/xlsx";

// SheetJS exports this, and leaves it out of its types.
declare module "@e965/xlsx" {
  export function parse_zip(container: unknown, options: ParsingOptions): WorkBook;
}
