import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from "react";

interface Props<Item> {
  role: "tree" | "listbox";
  label: string;
  items: Item[];
  rowHeight: number;
  selected: number;
  /** The selection is moving, and may move again at once. */
  onMove(item: Item): void;
  /** By a click, or by Enter. */
  onOpen(item: Item): void;
  onOtherKey?(event: KeyboardEvent): void;
  ariaOf(item: Item, index: number): ComponentProps<"div">;
  children(item: Item): ReactNode;
}

/** A list of any length with one selected row. The focus stays on the list, since rows come and go as it scrolls. */
export function VirtualRows<Item>(props: Props<Item>) {
  const { role, label, items, rowHeight, selected, onMove, onOpen, onOtherKey, ariaOf, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
    scrollPaddingStart: rowHeight,
    scrollPaddingEnd: rowHeight,
    // Screen readers need the selected row to exist, wherever the list is scrolled to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), selected])].sort((a, b) => a - b),
  });
  useEffect(() => {
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    // After a jump, the rows on both sides say where it has landed.
    const isNear = selected >= startIndex - 1 && selected <= endIndex + 1;
    virtualizer.scrollToIndex(selected, { align: isNear ? "auto" : "center" });
  }, [virtualizer, selected]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(event.currentTarget.clientHeight / rowHeight);
    const steps: Record<string, number> = {
      ...{ ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page },
      ...{ End: items.length, Home: -items.length, Enter: 0, " ": 0 },
    };
    const step = steps[event.key];
    if (step === undefined) return onOtherKey?.(event);
    event.preventDefault();
    const item = items[Math.max(0, Math.min(items.length - 1, selected + step))];
    if (item) (step === 0 ? onOpen : onMove)(item);
  }

  const list = { role, "aria-label": label, "aria-activedescendant": `${id}-${selected}`, tabIndex: 0, onKeyDown };
  return (
    <div
      ref={scroller}
      {...list}
      className="group min-h-0 flex-1 overflow-y-auto overflow-x-hidden outline-none [scrollbar-gutter:stable]"
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          if (!item) return null;
          const row = {
            id: `${id}-${index}`,
            role: role === "tree" ? "treeitem" : "option",
            "aria-selected": index === selected,
            onClick: () => onOpen(item),
          };
          return (
            <div
              key={index}
              {...row}
              {...ariaOf(item, index)}
              className="absolute inset-x-0 cursor-pointer select-none outline-accent -outline-offset-2 contain-strict hover:bg-hover aria-selected:bg-accent-soft group-focus-visible:aria-selected:outline-2"
              style={{ top: start, height: rowHeight }}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
