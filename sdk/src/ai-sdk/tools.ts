import type { Tracer } from "../core/api.ts";
import { wrapOnce } from "../model-calls/patch.ts";
import { fieldsOf } from "../values/loose.ts";

type Execute = (input: unknown, options?: { toolCallId?: string }) => unknown;

/** Gives copies of the tools whose every run is a `tool` span. One without `execute` is passed on as it is. */
export function traceTools<Tools extends Record<string, object | undefined>>(tools: Tools, tracer: Tracer): Tools {
  const traced = Object.entries(tools).map(([toolName, tool]) => {
    const { execute } = fieldsOf(tool);
    if (!tool || typeof execute !== "function") return [toolName, tool];
    const value = wrapOnce(
      execute as Execute,
      (original) => (input, options) =>
        tracer.span(toolName, { type: "tool", attributes: { toolName, input } }, (span) => {
          // Set late, since replay must not match on an id that may be random.
          span.setAttribute("toolCallId", options?.toolCallId);
          return original.call(tool, input, options);
        }),
    );
    const copy: object = Object.create(Object.getPrototypeOf(tool), {
      ...Object.getOwnPropertyDescriptors(tool),
      execute: { value, enumerable: true, configurable: true, writable: true },
    });
    return [toolName, copy];
  });
  return Object.fromEntries(traced);
}
