import type { PDFPageProxy } from "pdfjs-dist";
import { useEffect, useRef, useState } from "react";
import type { PageBox } from "../../backend/shapes.ts";
import { useDebounced } from "../../ui/use-debounced.ts";
import { drawPage, layTextOn } from "./draw-page.ts";

interface Props {
  page: PDFPageProxy;
  /** In CSS pixels. */
  width: number;
  boxes: PageBox[];
  onError(error: unknown): void;
}

const percent = (share: number) => `${share * 100}%`;

export function PdfPage({ page, width, boxes, onError }: Props) {
  const picture = useRef<HTMLDivElement>(null);
  const words = useRef<HTMLDivElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  // While the width is changing, the last picture is stretched.
  const pixelsAcross = useDebounced(width * devicePixelRatio);

  useEffect(() => {
    const leaving = new AbortController();
    drawPage(page, pixelsAcross, leaving.signal).then(
      (canvas) => {
        picture.current?.replaceChildren(canvas);
        setDrawn(true);
      },
      (error: unknown) => leaving.signal.aborted || onError(error),
    );
    return () => leaving.abort();
  }, [page, pixelsAcross, onError]);

  useEffect(() => {
    const leaving = new AbortController();
    // The picture is of use without them, and the Text view has the same words.
    if (words.current) layTextOn(words.current, page, leaving.signal).catch(() => {});
    return () => {
      leaving.abort();
      // A scan's decoded image takes tens of megabytes.
      page.cleanup();
    };
  }, [page]);

  const natural = page.getViewport({ scale: 1 });
  const scale = width / natural.width;
  const style = { width, height: natural.height * scale, "--total-scale-factor": scale * page.userUnit };
  return (
    <figure
      aria-label={`Page ${page.pageNumber}`}
      aria-busy={!isDrawn}
      className="relative bg-white shadow-sm ring-1 ring-black/10 aria-busy:motion-safe:animate-pulse"
      style={style}
    >
      <div ref={picture} aria-hidden className="size-full" />
      {boxes.map(({ left, top, right, bottom }) => (
        <mark
          key={`${left} ${top}`}
          className="absolute bg-marker p-0 mix-blend-multiply outline-2 outline-marker forced-color-adjust-none"
          style={{ left: percent(left), top: percent(top), right: percent(1 - right), bottom: percent(1 - bottom) }}
        />
      ))}
      <div ref={words} className="text-layer" />
    </figure>
  );
}
