import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import { localServer } from "../../testing/local-server.ts";

const usage = {
  prompt_tokens: 100,
  completion_tokens: 20,
  total_tokens: 120,
  prompt_tokens_details: { cached_tokens: 40 },
  completion_tokens_details: { reasoning_tokens: 5 },
};
const call = { index: 0, id: "call_1", type: "function", function: { name: "weather", arguments: '{"city":"Oslo"}' } };

/** Calls a tool if it has one and has not yet. It refuses "fail", and never finishes the stream for "hang". */
export async function mockOpenAI() {
  const { url, requests } = await localServer(({ body }, response) => {
    const last = body.messages.at(-1);
    const send = (status, json) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));
    if (last.content === "fail") return send(400, { error: { message: "No such thing" } });
    const isCall = body.tools && last.role !== "tool";
    const words = body.response_format ? ['{"sky":', '"clear"}'] : ["It is ", "sunny."];
    const deltas = isCall ? [{ content: "", tool_calls: [call] }] : words.map((content) => ({ content }));
    const finish_reason = isCall ? "tool_calls" : "stop";
    const head = { id: "chatcmpl-1", model: "gpt-4o-2024-08-06" };
    if (!body.stream) {
      const message = { role: "assistant", ...(isCall ? deltas[0] : { content: words.join("") }) };
      return send(200, { ...head, usage, choices: [{ index: 0, message, finish_reason }] });
    }
    const event = (json) => response.write(`data: ${JSON.stringify({ ...head, ...json })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const delta of deltas) event({ choices: [{ index: 0, delta: { role: "assistant", ...delta } }] });
    if (last.content === "hang") return;
    event({ choices: [{ index: 0, delta: {}, finish_reason }] });
    event({ choices: [], usage });
    response.end("data: [DONE]\n\n");
  });
  const newModel = (fields) =>
    new ChatOpenAI({ model: "gpt-4o", apiKey: "test", maxRetries: 0, configuration: { baseURL: url }, ...fields });
  return { requests, newModel };
}

export function weatherTool(work = ({ city }) => `Sunny in ${city}`, fields = {}) {
  return tool(work, { name: "weather", schema: z.object({ city: z.string() }), ...fields });
}

export function weatherAgent(model, weather, options = {}) {
  const bound = model.bindTools([weather]);
  return new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await bound.invoke(messages)] }))
    .addNode("tools", new ToolNode([weather]))
    .addEdge("__start__", "agent")
    .addConditionalEdges("agent", toolsCondition)
    .addEdge("tools", "agent")
    .compile({ name: "forecaster", ...options });
}

export const ask = (content = "Weather in Oslo?") => ({ messages: [{ role: "user", content }] });
