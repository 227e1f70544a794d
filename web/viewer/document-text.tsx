import { memo, type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Version } from "../backend/shapes.ts";
import { BlockGroup } from "./block-group.tsx";
import { overlaps, type Section, sectionsOf } from "./sections.ts";

/** Up to this many sections are rendered at once, so that the browser's own Find sees all of an ordinary document. */
const RENDERED_WHOLE = 8;

interface Props {
  version: Version;
  start?: number;
  end?: number;
}

/** The document, scrolled to the highlighted range. A long one is rendered as it comes into view. */
export const DocumentText = memo(function DocumentText({ version, start = 0, end = 0 }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const sections = useMemo(() => sectionsOf(version), [version]);
  const isSheet = version.anchors.slice(0, 2).some(({ row }) => row);
  const focus = sections.findIndex((section) => section.end > start);

  useLayoutEffect(() => {
    const reveal = () => {
      const mark = start < end && scroller.current?.querySelector("mark");
      if (mark) mark.scrollIntoView({ block: "start", inline: "nearest" });
    };
    reveal();
    // Lines break differently once the font has loaded.
    if (document.fonts.status === "loading") void document.fonts.ready.then(reveal);
  }, [start, end]);

  return (
    <article
      ref={scroller}
      aria-label="Document text"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the text must be scrollable from the keyboard
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto -outline-offset-2 [&_mark]:scroll-ms-24 [&_mark]:scroll-mt-[28dvh]"
    >
      <div
        className={`mx-auto px-5 pt-1 pb-16 text-base leading-7 md:px-8 ${isSheet ? "w-fit min-w-full" : "max-w-3xl"}`}
      >
        {sections.map((section, at) => (
          <LazySection
            key={section.start}
            {...{ section, version, start, end, scroller }}
            isNeeded={sections.length <= RENDERED_WHOLE || Math.abs(at - focus) <= 1}
          />
        ))}
      </div>
    </article>
  );
});

interface SectionProps extends Required<Props> {
  section: Section;
  scroller: RefObject<HTMLElement | null>;
  isNeeded: boolean;
}

/** Rendered only while it is near the screen. Otherwise it keeps the height that it had, or a guess at that. */
function LazySection({ section, version, start, end, scroller, isNeeded }: SectionProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  const lastHeight = useRef<number>(undefined);

  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    function onCrossing(entries: IntersectionObserverEntry[]) {
      for (const { target, isIntersecting, boundingClientRect } of entries) {
        if (target.hasChildNodes()) lastHeight.current = boundingClientRect.height;
        // What is being selected must still be there when it is copied.
        setNear(isIntersecting || (target.hasChildNodes() && getSelection()?.containsNode(target, true) === true));
      }
    }
    const observer = new IntersectionObserver(onCrossing, { root: scroller.current, rootMargin: "1500px 0px" });
    observer.observe(element);
    return () => observer.disconnect();
  }, [scroller]);

  const isShown = isNeeded || isNear;
  const groups = useMemo(() => {
    if (!isShown) return undefined;
    const marking = {
      text: version.text,
      marks: start < end ? [{ start, end }] : [],
      links: version.links.filter((link) => overlaps(link, section)),
    };
    return section.groups.map((group) => (
      <BlockGroup key={group.first.start} group={group} marking={marking} anchors={version.anchors} />
    ));
  }, [isShown, section, version, start, end]);
  const estimatedLines = section.blockCount + (section.end - section.start) / 80;
  return (
    <div ref={frame} style={isShown ? undefined : { height: lastHeight.current ?? `${estimatedLines}lh` }}>
      {groups}
    </div>
  );
}
