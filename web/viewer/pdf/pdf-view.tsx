import type { PDFPageProxy } from "pdfjs-dist";
import { type KeyboardEvent, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { PageBox } from "../../backend/shapes.ts";
import { Skeleton } from "../../ui/states.tsx";
import { PageStepper, ZoomControl } from "./pdf-controls.tsx";
import { PdfPage } from "./pdf-page.tsx";
import { usePdf } from "./use-pdf.ts";

const WIDEST_FIT = 960;
const MARGIN = 12;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  url: string;
  pageCount: number;
  boxes: PageBox[];
  /** What the boxes cover, for those who cannot see them. */
  quote: string;
  onError(error: unknown): void;
}

/** The pages that hold the highlight, until the person turns to another. */
export function PdfView({ url, pageCount, boxes, quote, onError }: Props) {
  const pdf = usePdf(url, onError);
  const scroller = useRef<HTMLElement>(null);
  const [zoom, setZoom] = useState(1);
  const [room, setRoom] = useState(0);
  const [turned, setTurned] = useState<{ page?: number; from: PageBox[] }>();
  const [shown, setShown] = useState<PDFPageProxy[]>([]);
  const wanted = useMemo(() => {
    if (turned?.page && turned.from === boxes) return [turned.page];
    return boxes.length > 0 ? [...new Set(boxes.map(({ page }) => page))] : [1];
  }, [turned, boxes]);
  const [page = 1] = wanted;

  useEffect(() => {
    if (!pdf) return;
    let isWanted = true;
    Promise.all(wanted.map((number) => pdf.getPage(number))).then(
      (pages) => isWanted && setShown(pages),
      (error: unknown) => isWanted && onError(error),
    );
    return () => {
      isWanted = false;
    };
  }, [pdf, wanted, onError]);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  const width = Math.floor(Math.min(WIDEST_FIT, room - 2 * MARGIN) * zoom);

  useLayoutEffect(() => {
    if (shown.length === 0 || width <= 0) return;
    const mark = scroller.current?.querySelector("mark");
    if (mark) mark.scrollIntoView({ block: "start", inline: "center" });
    else scroller.current?.scrollTo({ top: 0 });
  }, [shown, width]);

  function turnTo(number: number) {
    const next = Math.max(1, Math.min(pageCount, number));
    if (next !== page) setTurned({ page: next, from: boxes });
  }

  function onKeyDown({ key, altKey, metaKey, shiftKey, currentTarget }: KeyboardEvent<HTMLElement>) {
    const step = STEPS[key];
    const scrollsSideways = currentTarget.scrollWidth > currentTarget.clientWidth;
    if (step && !scrollsSideways && !altKey && !metaKey && !shiftKey) turnTo(page + step);
  }

  const isAtQuote = boxes.some((box) => box.page === page);
  return (
    <>
      <article
        ref={scroller}
        aria-label="Original document"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the page must be scrollable from the keyboard
        tabIndex={0}
        onKeyDown={onKeyDown}
        className="min-h-0 flex-1 overflow-auto bg-sunken -outline-offset-2 [scrollbar-gutter:stable] [&_mark]:scroll-mt-[28dvh]"
      >
        {shown.length === 0 && <Skeleton lines={6} className="mx-auto w-full max-w-3xl p-8" />}
        <div className="mx-auto grid w-max" style={{ padding: MARGIN, gap: MARGIN }}>
          {width > 0 &&
            shown.map((one) => (
              <PdfPage
                key={one.pageNumber}
                {...{ width, onError }}
                page={one}
                boxes={boxes.filter((box) => box.page === one.pageNumber)}
              />
            ))}
        </div>
      </article>
      <div className="flex shrink-0 flex-wrap items-center justify-between border-t px-2 py-1.5">
        <PageStepper
          {...{ page, pageCount }}
          onTurn={turnTo}
          onReturn={boxes.length > 0 ? () => setTurned({ from: boxes }) : undefined}
        />
        <ZoomControl zoom={zoom} onZoom={setZoom} />
        <p role="status" className="sr-only">
          {shown.length > 0 && `Page ${page} of ${pageCount}.${isAtQuote ? ` Highlighted: ${quote}` : ""}`}
        </p>
      </div>
    </>
  );
}
