// The other build runs only in the very newest browsers.
import { GlobalWorkerOptions, getDocument, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerAddress from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { useEffect, useState } from "react";

GlobalWorkerOptions.workerSrc = workerAddress;

const FILES: string = import.meta.env.PDFJS_FILES;

/** Opens the PDF at an address that does not change. Only the parts that a page needs are fetched. */
export function usePdf(url: string, onError: (error: unknown) => void): PDFDocumentProxy | undefined {
  const [pdf, setPdf] = useState<PDFDocumentProxy>();
  useEffect(() => {
    const loading = getDocument({
      url,
      disableStream: true,
      disableAutoFetch: true,
      rangeChunkSize: 2 ** 18,
      cMapUrl: `${FILES}/cmaps/`,
      iccUrl: `${FILES}/iccs/`,
      standardFontDataUrl: `${FILES}/standard_fonts/`,
      wasmUrl: `${FILES}/wasm/`,
    });
    loading.promise.then(setPdf, (error: unknown) => loading.destroyed || onError(error));
    return () => void loading.destroy();
  }, [url, onError]);
  return pdf;
}
