import { createTracer } from "#sdk";
import { OtlpExporter } from "#sdk/otlp";
import { clientFor } from "./http-client.ts";

/** A new project of the user's, with a key and a tracer that sends to it. */
export async function newProject(server, user, tracerOptions = {}) {
  const { id } = await user.call("POST", "/api/projects", { name: "Agents" });
  const { key, id: keyId } = await user.call("POST", `/api/projects/${id}/keys`, { name: "agent" });
  const url = `${server.url}/v1/traces`;
  const exporter = [new OtlpExporter({ url, apiKey: key }), tracerOptions.exporter ?? []].flat();
  const sender = clientFor(server.url, { authorization: `Bearer ${key}` });
  return {
    id,
    key,
    keyId,
    url,
    sender,
    path: `/api/projects/${id}`,
    tracer: createTracer({ ...tracerOptions, exporter }),
    post: (spans) => sender.call("POST", "/v1/traces", otlpRequest(spans)),
  };
}

export const hex = (number, length) => number.toString(16).padStart(length, "0");

/** A span in OTLP's JSON. Ids are given as numbers, and attributes as text or whole numbers. */
export function otlpSpan({ trace = 1, id, parent, start = id, attributes = {}, ...rest }) {
  return {
    traceId: hex(trace, 32),
    spanId: hex(id, 16),
    parentSpanId: parent ? hex(parent, 16) : undefined,
    name: `span ${id}`,
    startTimeUnixNano: `${1_790_000_000_000 + start}000000`,
    endTimeUnixNano: `${1_790_000_000_010 + start}000000`,
    attributes: Object.entries(attributes).map(([key, value]) => ({
      key,
      value: typeof value === "string" ? { stringValue: value } : { intValue: value },
    })),
    ...rest,
  };
}

export const otlpRequest = (spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

/** All that a client can learn of a trace, from every route that shows one. */
export async function everythingIn(client, projectId, traceId) {
  const path = `/api/projects/${projectId}/traces/${traceId}`;
  const trace = await client.call("GET", path);
  const more = [
    ...trace.spans.map(({ spanId }) => `/spans/${spanId}`),
    "/export",
    "/export?as=case",
    `/compare/${traceId}`,
  ];
  const list = await client.call("GET", `/api/projects/${projectId}/traces`);
  return JSON.stringify([list, trace, await Promise.all(more.map((suffix) => client.call("GET", path + suffix)))]);
}
