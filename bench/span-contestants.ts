import { createRequire } from "node:module";

export type Attributes = { query: string; topK: number; cached: boolean };
type InSpan = (name: string, attributes: Attributes, work: () => Promise<unknown>) => Promise<unknown>;

export interface Contestant {
  trace: InSpan;
  span: InSpan;
  flush(): Promise<unknown>;
}

/** So large that no span is dropped, which would flatter a peer. */
const QUEUE = 1_000_000;

const spanExporter = (count: (spans: number) => void) => ({
  export(spans: unknown[], done: (result: { code: number }) => void) {
    count(spans.length);
    done({ code: 0 });
  },
  shutdown: async () => {},
});

async function newContextManager() {
  const { AsyncLocalStorageContextManager } = await import("@opentelemetry/context-async-hooks");
  return new AsyncLocalStorageContextManager().enable();
}

/** Each is set up as its own docs advise, with an exporter that only counts. */
export const CONTESTANTS: Record<string, (count: (spans: number) => void) => Promise<Contestant>> = {
  async untraced() {
    const span: InSpan = (_name, _attributes, work) => work();
    return { trace: span, span, flush: async () => {} };
  },

  async TracePilot(count) {
    const { createTracer } = await import("../sdk/dist/index.js");
    const tracer = createTracer({ exporter: { export: (trace) => count(trace.spans.length + 1) } });
    return {
      trace: (name, attributes, work) => tracer.trace(name, { attributes }, work),
      span: (name, attributes, work) => tracer.span(name, { type: "tool", attributes }, work),
      flush: () => tracer.flush(),
    };
  },

  async OpenTelemetry(count) {
    // The newest release, which the tests use. Langfuse holds this folder's copy back.
    const fromRoot = createRequire(new URL("../package.json", import.meta.url));
    const { context, SpanStatusCode } = fromRoot("@opentelemetry/api");
    const { BatchSpanProcessor, TracerProvider } = fromRoot("@opentelemetry/sdk-trace");
    context.setGlobalContextManager(await newContextManager());
    const processor = new BatchSpanProcessor({ exporter: spanExporter(count), maxQueueSize: QUEUE });
    const tracer = new TracerProvider({ spanProcessors: [processor] }).getTracer("bench");
    const span: InSpan = (name, attributes, work) =>
      tracer.startActiveSpan(name, { attributes }, async (active: import("@opentelemetry/api").Span) => {
        try {
          return await work();
        } catch (error) {
          active.setStatus({ code: SpanStatusCode.ERROR });
          throw error;
        } finally {
          active.end();
        }
      });
    return { trace: span, span, flush: () => processor.forceFlush() };
  },

  async Langfuse(count) {
    process.env.OTEL_BSP_MAX_QUEUE_SIZE = String(QUEUE);
    const { context, trace } = await import("@opentelemetry/api");
    const { BasicTracerProvider } = await import("@opentelemetry/sdk-trace-base");
    const { LangfuseSpanProcessor } = await import("@langfuse/otel");
    const { startActiveObservation } = await import("@langfuse/tracing");
    context.setGlobalContextManager(await newContextManager());
    const processor = new LangfuseSpanProcessor({
      exporter: spanExporter(count),
      publicKey: "bench",
      secretKey: "bench",
    });
    trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [processor] }));
    const span: InSpan = (name, metadata, work) =>
      startActiveObservation(name, (active) => {
        active.update({ metadata });
        return work();
      });
    return { trace: span, span, flush: () => processor.forceFlush() };
  },
};
