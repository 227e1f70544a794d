import type { Attributes, Span } from "../core/api.ts";
import type { SpanType } from "../core/records.ts";
import { attempt, fieldsOf } from "../values/loose.ts";

export interface CallDescription {
  name: string;
  type: SpanType;
  attributes: Attributes;
}

/** Named as in OpenTelemetry's conventions. Only what a replay would ask again goes here, so no ids and no `_meta`. */
export function describeCall(method: string, params: unknown): CallDescription {
  const { _meta, ...asked } = fieldsOf(params);
  const attributes = { "mcp.method.name": method };
  const name = `${method} ${asked.name}`;
  const input = asked.arguments ?? {};
  switch (method) {
    case "tools/call":
      return { name, type: "tool", attributes: { ...attributes, toolName: String(asked.name), input } };
    case "prompts/get":
      return { name, type: "retrieval", attributes: { ...attributes, "gen_ai.prompt.name": asked.name, input } };
    default: {
      const { uri, ...rest } = asked;
      const others = Object.keys(rest).length > 0 ? rest : undefined;
      return { name: method, type: "retrieval", attributes: { ...attributes, "mcp.resource.uri": uri, input: others } };
    }
  }
}

export function endWithResult(span: Span, result: unknown): void {
  attempt(() => {
    span.setAttribute("output", result);
    const { isError, content, contents } = fieldsOf(result);
    if (Array.isArray(contents))
      span.setAttribute(
        "documents",
        contents.map(fieldsOf).map(({ uri, text }) => ({ id: uri, text })),
      );
    if (isError !== true) return;
    const texts = [content].flat().flatMap((block) => fieldsOf(block).text ?? []);
    span.setAttribute("error.type", "tool_error");
    span.fail({ name: "ToolError", message: texts.join("\n") || "The tool reported an error." });
  });
  span.end();
}

export function endWithError(span: Span, error: unknown): void {
  attempt(() => {
    const { code } = fieldsOf(error);
    if (typeof code === "number") span.setAttribute("rpc.response.status_code", String(code));
    span.fail(error);
  });
}
