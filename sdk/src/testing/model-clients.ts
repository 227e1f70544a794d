import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { generateText, jsonSchema, streamText, wrapLanguageModel } from "ai";
import OpenAI from "openai";
import { tracingMiddleware } from "../ai-sdk/index.ts";
import { wrapAnthropic } from "../anthropic/index.ts";
import { wrapGoogleGenAI } from "../google-genai/index.ts";
import { wrapOpenAI } from "../openai/index.ts";

export const apiKey = "key-for-the-mock";
export const schema = { type: "object", properties: { city: { type: "string" } } };

const messagesOf = (content) => [{ role: "user", content }];
const failure = { message: "Overloaded" };

const openai = {
  provider: "openai",
  model: "gpt-6-luna",
  connect: (url, fetch) => new OpenAI({ apiKey, baseURL: `${url}/v1`, fetch }),
  wrap: (client, tracer) => wrapOpenAI(client, tracer, { streamUsage: true }),
};

function aiSdk(provider, model, connect, errorEvent) {
  return {
    provider,
    model,
    connect: (url, fetch) => connect({ apiKey, baseURL: `${url}/v1`, fetch }, model),
    wrap: (inner, tracer) => wrapLanguageModel({ model: inner, middleware: tracingMiddleware(tracer) }),
    errorEvent,
    promptPath: "input.messages.0.content.0.text",
    spansPerAttempt: true,
    async ask(client, prompt, { stream, signal, tool }) {
      const tools = tool && { [tool]: { inputSchema: jsonSchema(schema) } };
      const call = { model: client, prompt, tools, abortSignal: signal, maxOutputTokens: 50, onError() {} };
      if (stream) return partsOf(streamText(call));
      const { text, toolCalls, usage, finishReason } = await generateText(call);
      return { text, toolCalls, usage, finishReason };
    },
    textOf: (part) => part.text,
  };
}

/** Without the parts that hold timings. */
async function* partsOf(result) {
  for await (const part of result.fullStream) {
    if (part.type === "error") throw part.error instanceof Error ? part.error : new Error(part.error.message);
    if (/^(?:text|tool)-|^finish$/.test(part.type)) yield part;
  }
}

/** Each way to ask a model, behind one interface: `ask` gives the result, or a stream of chunks. */
export const CLIENTS = {
  "OpenAI chat": {
    ...openai,
    errorEvent: { error: failure },
    promptPath: "input.messages.0.content",
    ask: (client, prompt, { stream, signal, tool }) =>
      client.chat.completions.create(
        {
          model: openai.model,
          messages: messagesOf(prompt),
          max_completion_tokens: 50,
          tools: tool && [{ type: "function", function: { name: tool, parameters: schema } }],
          stream,
        },
        { signal },
      ),
    textOf: (chunk) => chunk.choices[0].delta.content,
  },
  "OpenAI responses": {
    ...openai,
    errorEvent: { type: "error", code: "server_error", ...failure },
    promptPath: "input.input",
    ask: (client, input, { stream, signal, tool }) =>
      client.responses.create(
        {
          model: openai.model,
          input,
          max_output_tokens: 50,
          tools: tool && [{ type: "function", name: tool, parameters: schema }],
          stream,
        },
        { signal },
      ),
    textOf: (event) => event.delta,
  },
  Anthropic: {
    provider: "anthropic",
    model: "claude-haiku-5-5",
    connect: (baseURL, fetch) => new Anthropic({ apiKey, baseURL, fetch }),
    wrap: wrapAnthropic,
    errorEvent: { type: "error", error: { type: "overloaded_error", ...failure } },
    promptPath: "input.messages.0.content",
    ask: (client, prompt, { stream, signal, tool }) =>
      client.messages.create(
        {
          model: "claude-haiku-5-5",
          messages: messagesOf(prompt),
          max_tokens: 50,
          tools: tool && [{ name: tool, input_schema: schema }],
          stream,
        },
        { signal },
      ),
    textOf: (event) => event.delta?.text,
  },
  Google: {
    provider: "google",
    model: "gemini-3.8-flash",
    connect: (baseUrl, fetch) =>
      new GoogleGenAI({ apiKey, httpOptions: { baseUrl, fetch, retryOptions: { attempts: 3, initialDelay: 0.001 } } }),
    wrap: wrapGoogleGenAI,
    errorEvent: { error: { code: 503, status: "UNAVAILABLE", ...failure } },
    promptPath: "input.contents.0.parts.0.text",
    ask: (client, contents, { stream, signal, tool }) =>
      client.models[stream ? "generateContentStream" : "generateContent"]({
        model: "gemini-3.8-flash",
        contents,
        config: {
          maxOutputTokens: 50,
          abortSignal: signal,
          tools: tool && [{ functionDeclarations: [{ name: tool, parametersJsonSchema: schema }] }],
        },
      }),
    textOf: (chunk) => chunk.text,
  },
  "AI SDK with OpenAI": aiSdk("openai", "gpt-6-luna", (settings, model) => createOpenAI(settings)(model), {
    type: "error",
    sequence_number: 9,
    error: { type: "server_error", code: "server_error", ...failure },
  }),
  "AI SDK with Anthropic": aiSdk(
    "anthropic",
    "claude-haiku-5-5",
    (settings, model) => createAnthropic(settings)(model),
    { type: "error", error: { type: "overloaded_error", ...failure } },
  ),
  "AI SDK with a compatible host": aiSdk(
    "groq",
    "openai/gpt-oss-20b",
    (settings, model) => createOpenAICompatible({ ...settings, name: "Groq", includeUsage: true })(model),
    { error: failure },
  ),
};
