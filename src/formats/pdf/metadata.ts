import { isPlaceholderTitle } from "../placeholder-title.ts";
import { isoDateOf } from "../written-date.ts";
import type { Bookmark } from "./layout/headings.ts";
import type { Pdfium } from "./pdfium.ts";

const MOST_BOOKMARKS = 50_000;

function entryOf(pdfium: Pdfium, document: number, key: string): string {
  return pdfium.text((address, size) => pdfium.api.FPDF_GetMetaText(document, key, address, size)).trim();
}

export function statedTitle(pdfium: Pdfium, document: number): string | undefined {
  const title = entryOf(pdfium, document, "Title").replace(/\s+/g, " ");
  return isPlaceholderTitle(title) ? undefined : title;
}

export function statedDate(pdfium: Pdfium, document: number): string | undefined {
  return ["ModDate", "CreationDate"]
    .map((key) =>
      /^(?:D:)?(\d{4})(\d\d)(\d\d)/
        .exec(entryOf(pdfium, document, key))
        ?.slice(1)
        .join("/"),
    )
    .map((day) => day && isoDateOf(day))
    .find(Boolean);
}

/** The outline's entries by the index of their page. */
export function readOutline(pdfium: Pdfium, document: number): Map<number, Bookmark[]> {
  const { api } = pdfium;
  const entries: (Bookmark & { page: number })[] = [];
  // A damaged outline may run in a circle.
  const seen = new Set<number>([0]);
  const due = [{ handle: api.FPDFBookmark_GetFirstChild(document, 0), level: 1 }];
  for (const { handle, level } of due) {
    if (seen.has(handle) || seen.size > MOST_BOOKMARKS) continue;
    seen.add(handle);
    const title = pdfium.text((address, size) => api.FPDFBookmark_GetTitle(handle, address, size));
    entries.push({
      title,
      level,
      page: api.FPDFDest_GetDestPageIndex(document, api.FPDFBookmark_GetDest(document, handle)),
    });
    due.push(
      { handle: api.FPDFBookmark_GetFirstChild(document, handle), level: level + 1 },
      { handle: api.FPDFBookmark_GetNextSibling(document, handle), level },
    );
  }
  return Map.groupBy(entries, ({ page }) => page);
}
