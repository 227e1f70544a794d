import "@xyflow/react/dist/base.css";
import {
  Background,
  ConnectionMode,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
} from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type FocusEvent, useEffect, useEffectEvent, useRef } from "react";
import type { TraceLog } from "../../backend/shapes.ts";
import { IconButton } from "../../ui/button.tsx";
import { LinkEdge } from "./link-edge.tsx";
import { NODE_TYPES, Viewing } from "./nodes.tsx";
import type { Scene } from "./scene.ts";
import { entityNodeId } from "./tree.ts";

const EDGE_TYPES = { link: LinkEdge };
const MARGIN = 20;
const ZOOM = { least: 0.3, legible: 0.75, fitted: 1.15, spotlit: 1.3, most: 2 };

/** A new object for each press of a chip, so that pressing it again comes back to it. */
export interface Spotlight {
  entityId: string;
}

interface Props {
  scene: Scene;
  intent: TraceLog["intent"];
  spotlight: Spotlight | undefined;
  isComparing: boolean;
  isInThisGraph: boolean;
  /** Otherwise it stands in a page that scrolls, and leaves the wheel to that. */
  fillsPane: boolean;
}

export function Canvas({ intent, isComparing, isInThisGraph, ...props }: Props) {
  return (
    <Viewing value={{ intent, isComparing, isInThisGraph, spotlitId: props.spotlight?.entityId }}>
      <ReactFlowProvider>
        <Flow {...props} />
      </ReactFlowProvider>
    </Viewing>
  );
}

const glide = () => ({ duration: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 350 });

function Flow({ scene, spotlight, fillsPane }: Pick<Props, "scene" | "spotlight" | "fillsPane">) {
  const flow = useReactFlow();
  const pane = useRef<HTMLDivElement>(null);
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);

  const zoomFor = (box: Scene["whole"]) =>
    Math.min(ZOOM.fitted, (width - 2 * MARGIN) / box.width, (height - 2 * MARGIN) / box.height);
  function show(box: Scene["whole"], least: number, options?: { duration: number }) {
    const zoom = Math.max(least, zoomFor(box));
    const x = width / 2 - (box.x + box.width / 2) * zoom;
    const y = Math.max(MARGIN, (height - box.height * zoom) / 2) - box.y * zoom;
    void flow.setViewport({ zoom, x, y }, options);
  }

  // Where the whole picture would be too small to read, the chain alone is shown.
  const showAtFirst = useEffectEvent(() =>
    show(zoomFor(scene.whole) < ZOOM.legible ? scene.chain : scene.whole, ZOOM.legible),
  );
  const isReady = flow.viewportInitialized;
  useEffect(() => {
    if (isReady && width * height * scene.whole.height > 0) showAtFirst();
  }, [isReady, width, height, scene.whole.height]);

  const closeIn = useEffectEvent(({ entityId }: Spotlight) => {
    pane.current?.scrollIntoView({ block: "nearest" });
    void flow.fitView({ nodes: [{ id: entityNodeId(entityId) }], maxZoom: ZOOM.spotlit, ...glide() });
  });
  useEffect(() => {
    if (spotlight) closeIn(spotlight);
  }, [spotlight]);

  function followFocus({ target, currentTarget }: FocusEvent) {
    if (!currentTarget.contains(target) || !target.matches(":focus-visible")) return;
    const [box, frame] = [target.getBoundingClientRect(), currentTarget.getBoundingClientRect()];
    if (box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom)
      return;
    const { x, y } = flow.screenToFlowPosition({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
    void flow.setCenter(x, y, { zoom: flow.getZoom() });
  }

  return (
    <div
      ref={pane}
      className={fillsPane ? "min-h-0 flex-1" : "max-h-[60dvh] min-h-80"}
      style={fillsPane ? undefined : { height: scene.whole.height + 2 * MARGIN }}
    >
      <ReactFlow
        aria-label="Canvas"
        className="bg-sunken [--xy-attribution-background-color:transparent] [&_a[target]]:text-muted"
        nodes={scene.nodes}
        edges={scene.edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        connectionMode={ConnectionMode.Loose}
        minZoom={ZOOM.least}
        maxZoom={ZOOM.most}
        panOnScroll={fillsPane}
        preventScrolling={fillsPane}
        zoomOnScroll={false}
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        // These listen on the whole page, where Space must still press a button.
        panActivationKeyCode={null}
        deleteKeyCode={null}
        disableKeyboardA11y
        onFocus={followFocus}
      >
        <Background gap={20} color="var(--color-line-strong)" bgColor="transparent" />
        <Panel position="top-right" className="m-2 flex rounded-lg border bg-raised shadow-xs *:size-7">
          <IconButton label="Zoom in" onClick={() => flow.zoomIn(glide())}>
            <Plus />
          </IconButton>
          <IconButton label="Zoom out" onClick={() => flow.zoomOut(glide())}>
            <Minus />
          </IconButton>
          <IconButton label="Show everything" onClick={() => show(scene.whole, ZOOM.least, glide())}>
            <Maximize />
          </IconButton>
        </Panel>
      </ReactFlow>
    </div>
  );
}
