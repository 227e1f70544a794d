import type { GreyImage } from "../../page-words.ts";
import { UNITS_PER_POINT, viewOf } from "../page-view.ts";
import { withPdfium } from "../pdfium.ts";
import { render } from "../scans.ts";
import { writePdf } from "./write-pdf.ts";

/** A page as a scanner would see it. */
export function renderPage(content: string[], dotsPerInch = 300): Promise<GreyImage> {
  return withPdfium(async (pdfium) => {
    const pdf = writePdf([{ content }]);
    const address = pdfium.allocate(pdf.length);
    pdfium.memory.set(pdf, address);
    const page = pdfium.api.FPDF_LoadPage(pdfium.api.FPDF_LoadMemDocument(address, pdf.length, ""), 0);
    return render(viewOf(pdfium, page), dotsPerInch / 72 / UNITS_PER_POINT);
  });
}
