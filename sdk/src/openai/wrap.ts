import type { Tracer } from "../core/api.ts";
import { patchMethod } from "../model-calls/patch.ts";
import { type RequestOptions, type RestRequest, traceRestClient } from "../model-calls/rest-client.ts";
import { attempt, type Fields, isFields, listOf, without } from "../values/loose.ts";
import { isOpenAIHost, providerAt } from "./hosts.ts";
import { readChat, readEmbeddings } from "./read-chat.ts";
import { readResponse } from "./read-response.ts";
import { askForUsage, hideUsage, lacksUsage } from "./stream-usage.ts";

export interface OpenAIOptions {
  /** Decides the price. By default, it is told from the client's address. */
  provider?: string;
  /** Whether to ask a streamed chat completion for its usage. Some hosts refuse, so by default only OpenAI is asked. */
  streamUsage?: boolean;
}

interface Preparing {
  prepareRequest(request: { body?: unknown }, context: { options: RequestOptions }): Promise<void>;
}

/** They may differ from run to run, and do not change the reply. */
const BOOKKEEPING = ["metadata", "prompt_cache_key", "safety_identifier", "store", "stream_options", "user"];

/** Makes each chat completion, response and embedding of this client an `llm` span, and gives the client back. */
export function wrapOpenAI<Client extends { baseURL: string; chat: object }>(
  client: Client,
  tracer: Tracer,
  options: OpenAIOptions = {},
): Client {
  const addsUsage = (request: RequestOptions) =>
    (options.streamUsage ?? isOpenAIHost(client.baseURL)) && lacksUsage(request);

  traceRestClient(client, tracer, {
    library: "openai",
    wrapCopy: (copy) => wrapOpenAI(copy as Client, tracer, options),
    describe(path, sentBody, request) {
      const endpoint = endpointAt(path);
      if (!endpoint) return undefined;
      const body = sentBody();
      return {
        ...endpoint,
        provider: options.provider ?? providerAt(client.baseURL),
        model: body.model,
        input: inputOf(body),
        temperature: body.temperature,
        maxTokens: body.max_completion_tokens ?? body.max_output_tokens ?? body.max_tokens,
        edit: addsUsage(request) ? hideUsage : undefined,
      };
    },
  });
  // The body is changed once it is text, because the client's parsers know a request by its object.
  patchMethod(client as Client & Preparing as Preparing, "prepareRequest", (original) => (request, context) => {
    attempt(() => addsUsage(context.options) && askForUsage(request));
    return original.call(client, request, context);
  });
  return client;
}

function endpointAt(path: string): Pick<RestRequest, "operation" | "read"> | undefined {
  if (path.endsWith("/chat/completions")) return { operation: "chat", read: readChat };
  if (/\/responses(?:\/compact)?$/.test(path)) return { operation: "chat", read: readResponse };
  return path.endsWith("/embeddings") ? { operation: "embeddings", read: readEmbeddings } : undefined;
}

function inputOf(body: Fields): Fields {
  // An MCP tool carries the headers for its server.
  const tools = listOf(body.tools).map((tool) => (isFields(tool) ? without(tool, "headers", "authorization") : tool));
  return { ...without(body, ...BOOKKEEPING), tools: body.tools && tools };
}
