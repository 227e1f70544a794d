import { ChevronsDownUp, ChevronsUpDown, CircleAlert, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, useCallback, useMemo, useState } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { VirtualRows } from "../ui/virtual-rows.tsx";
import { countOf } from "../wording/quantities.ts";
import { ancestorsOf, descendantsOf, nextOf, type SpanNode, visibleNodes } from "./outline.ts";
import { isNamed, SpanFinder } from "./span-finder.tsx";
import { type Stretch, TimeAxis } from "./time-axis.tsx";
import { WaterfallRow } from "./waterfall-row.tsx";

interface Props {
  trace: Stretch;
  nodes: SpanNode[];
  selected: SpanNode;
  onMove(spanId: string): void;
  onOpen(spanId: string): void;
}

const idOf = (node: SpanNode) => node.span.spanId;

export function Waterfall({ trace, nodes, selected, onMove, onOpen }: Props) {
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  const [text, setText] = useState("");
  const [zoomed, setZoomed] = useState<Stretch>();
  const visible = useMemo(() => visibleNodes(nodes, collapsed), [nodes, collapsed]);
  const errors = useMemo(() => nodes.filter(({ span }) => span.status === "error"), [nodes]);
  const stretch = zoomed ?? trace;
  // A selected span that has been folded away is stood in for by the row that holds it.
  const row = visible.findLastIndex(({ index }) => index <= selected.index);
  const isCollapsed = (node: SpanNode) => collapsed.has(idOf(node));
  const toggle = useCallback(
    (node: SpanNode) => setCollapsed((ids) => ids.symmetricDifference(new Set([idOf(node)]))),
    [],
  );

  function goTo(node: SpanNode | undefined) {
    if (!node) return;
    const above = ancestorsOf(node).filter(isCollapsed);
    if (above.length > 0) setCollapsed(collapsed.difference(new Set(above.map(idOf))));
    onMove(idOf(node));
  }

  function onSideArrow(event: KeyboardEvent) {
    const node = visible[row];
    if (!node || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    event.preventDefault();
    const isOpen = descendantsOf(node) > 0 && !isCollapsed(node);
    if (event.key === "ArrowLeft") return isOpen ? toggle(node) : goTo(node.parent);
    if (isOpen) goTo(nodes[node.index + 1]);
    else if (isCollapsed(node)) toggle(node);
  }

  const collapseAll = () =>
    setCollapsed(new Set(nodes.filter((node) => node.parent && descendantsOf(node) > 0).map(idOf)));

  return (
    <div className="@container flex min-w-0 flex-1 flex-col">
      <div className="flex items-center gap-1 py-2 pr-2 pl-4">
        <SpanFinder {...{ nodes, selected, text }} onText={setText} onFound={goTo} />
        {errors.length > 0 && (
          <Button
            variant="ghost"
            size="small"
            title="Go to the next error"
            className={`text-danger hover:text-danger ${text ? "@max-lg:hidden" : ""}`}
            onClick={() => goTo(nextOf(errors, selected.index))}
          >
            <CircleAlert /> {countOf(errors.length, "error")}
          </Button>
        )}
        <IconButton
          label={zoomed ? "Show the whole trace" : "Zoom to the selected span"}
          onClick={() => setZoomed(zoomed ? undefined : selected.span)}
        >
          {zoomed ? <ZoomOut className="text-accent" /> : <ZoomIn />}
        </IconButton>
        <IconButton
          label={collapsed.size > 0 ? "Expand all" : "Collapse all"}
          onClick={collapsed.size > 0 ? () => setCollapsed(new Set()) : collapseAll}
        >
          {collapsed.size > 0 ? <ChevronsUpDown /> : <ChevronsDownUp />}
        </IconButton>
      </div>
      <TimeAxis stretch={stretch} />
      <VirtualRows
        role="tree"
        label="Spans"
        items={visible}
        rowHeight={32}
        selected={row}
        onMove={(node) => onMove(idOf(node))}
        onOpen={(node) => onOpen(idOf(node))}
        onOtherKey={onSideArrow}
        ariaOf={(node) => ({
          "aria-level": node.span.depth + 1,
          "aria-posinset": node.position,
          "aria-setsize": node.siblings.length,
          "aria-expanded": descendantsOf(node) > 0 ? !isCollapsed(node) : undefined,
        })}
      >
        {(node) => (
          <WaterfallRow
            {...{ node, stretch }}
            isCollapsed={isCollapsed(node)}
            isMatch={isNamed(node, text)}
            onToggle={toggle}
          />
        )}
      </VirtualRows>
    </div>
  );
}
