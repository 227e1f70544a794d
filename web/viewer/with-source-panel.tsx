import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Maximize2, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { IconButton } from "../ui/button.tsx";
import { Sheet } from "../ui/dialog.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { SourceView } from "./source-view.tsx";

const CLOSED = { source: undefined, version: undefined, start: undefined, end: undefined };

interface Props {
  /** The panel lies over the page's right edge, for a page that cannot give up the width. */
  overlaps?: boolean;
  children: ReactNode;
}

/** Shows the source that the address names: beside the page, or over it where there is no room. */
export function WithSourcePanel({ overlaps, children }: Props) {
  const { source, version, start, end } = useSearch({ strict: false });
  const navigate = useNavigate();
  const hasRoom = useMediaQuery("(min-width: 68rem)");
  const close = () =>
    void navigate({ to: ".", search: (others: object) => ({ ...others, ...CLOSED }), resetScroll: false });

  const view = source && (
    <SourceView
      {...{ id: source, version, start, end }}
      heading="h2"
      actions={
        <>
          <IconButton asChild label="Open as a page">
            <Link to="/sources/$id" params={{ id: source }} search={{ version, start, end }}>
              <Maximize2 />
            </Link>
          </IconButton>
          <IconButton label="Close source" onClick={close}>
            <X />
          </IconButton>
        </>
      }
    />
  );

  return (
    <div className="relative flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">{children}</div>
      {view && hasRoom && (
        <SidePanel overlaps={overlaps} onClose={close}>
          {view}
        </SidePanel>
      )}
      {view && !hasRoom && (
        <Sheet title="Source" className="inset-x-0 top-8 bottom-0 rounded-t-2xl border-t" onClose={close}>
          {view}
        </Sheet>
      )}
    </div>
  );
}

function SidePanel({ overlaps, onClose, children }: Props & { onClose(): void }) {
  const panel = useRef<HTMLElement>(null);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // A menu or dialog that took the key has prevented its default.
    if (event.key === "Escape" && !event.defaultPrevented && !event.isComposing) onClose();
  });

  useEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus({ preventScroll: true });
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => {
      removeEventListener("keydown", listener);
      if (opener instanceof HTMLElement && document.activeElement === document.body)
        opener.focus({ preventScroll: true });
    };
  }, []);

  return (
    <section
      ref={panel}
      aria-label="Source"
      tabIndex={-1}
      className={`flex max-w-3xl flex-col border-l outline-none ${overlaps ? "absolute inset-y-0 right-0 z-20 w-1/3 min-w-96 bg-page shadow-2xl" : "w-[47%]"}`}
    >
      {children}
    </section>
  );
}
