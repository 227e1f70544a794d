import { createTracer, JsonExporter } from "../index.ts";

/** A tracer that keeps what it records, and the drops that it reports. */
export function recorder(options = {}) {
  const exporter = new JsonExporter();
  const drops = [];
  const tracer = createTracer({ exporter, onDrop: (drop) => drops.push(drop), ...options });
  return {
    tracer,
    drops,
    traces: () => exporter.getTraces(),
    /** The last trace, as it comes back from a file. */
    last: () => JSON.parse(JSON.stringify(exporter.getTraces().at(-1))),
  };
}

/** Each span's name, mapped to its parent's. */
export function parentsIn(trace) {
  const names = new Map([trace, ...trace.spans].map((span) => [span.spanId, span.name]));
  return Object.fromEntries(trace.spans.map((span) => [span.name, names.get(span.parentSpanId)]));
}

export async function collect(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}
