import type { Tracer } from "../core/api.ts";
import { traceRestClient } from "../model-calls/rest-client.ts";
import { itemsOf, without } from "../values/loose.ts";
import { messageReader } from "./read-message.ts";

/** Makes each message that this client asks for an `llm` span, and gives the client back. */
export function wrapAnthropic<Client extends { baseURL: string; messages: object }>(
  client: Client,
  tracer: Tracer,
): Client {
  traceRestClient(client, tracer, {
    library: "@anthropic-ai/sdk",
    wrapCopy: (copy) => wrapAnthropic(copy as Client, tracer),
    describe(path, sentBody) {
      if (path !== "/v1/messages") return undefined;
      const body = sentBody();
      const servers = itemsOf(body.mcp_servers).map((server) => without(server, "authorization_token"));
      return {
        provider: "anthropic",
        operation: "chat",
        model: body.model,
        input: { ...without(body, "metadata"), mcp_servers: body.mcp_servers && servers },
        temperature: body.temperature,
        maxTokens: body.max_tokens,
        read: messageReader(),
      };
    },
  });
  return client;
}
