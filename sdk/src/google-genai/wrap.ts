import type { Tracer } from "../core/api.ts";
import type { Answer } from "../model-calls/answer.ts";
import { isAlreadyTraced, ModelCall, type ModelRequest } from "../model-calls/model-call.ts";
import { patchMethod } from "../model-calls/patch.ts";
import { responseOf, watchResponse } from "../model-calls/responses.ts";
import { attempt, fieldsOf, numberOf, without } from "../values/loose.ts";
import { readContent, readEmbeddings } from "./read-content.ts";

/**
 * What `models` and `chats` share. `apiCall` sends and retries. It is watched in place of `fetch`, since a client that
 * is given a `fetch` no longer lifts Node's five-minute limit on a response.
 */
interface ApiClient {
  apiCall(
    url: string,
    init: { body?: unknown },
    retryOptions?: unknown,
    timeout?: number,
    signal?: AbortSignal,
    ...rest: unknown[]
  ): Promise<Response>;
  processStreamResponse(response: Response): AsyncGenerator<unknown>;
}

const streams = new WeakMap<Response, (thrown?: { error: unknown }) => void>();

/** Makes each request of this client for content or embeddings an `llm` span, and gives the client back. */
export function wrapGoogleGenAI<Client extends { models: object; chats: object }>(
  client: Client,
  tracer: Tracer,
): Client {
  const { apiClient } = fieldsOf(client);
  const { apiCall, processStreamResponse } = fieldsOf(apiClient);
  if (typeof apiCall !== "function" || typeof processStreamResponse !== "function")
    throw new TypeError('Cannot trace this object. Pass a client made by a current version of "@google/genai".');
  const api = apiClient as ApiClient;

  patchMethod(api, "apiCall", (original) => async (...parameters) => {
    const [url, init, , , signal] = parameters;
    const send = () => original.apply(api, parameters);
    const request = attempt(() => describe(url, init.body));
    if (!request || isAlreadyTraced(request)) return send();

    const call = new ModelCall(tracer, request);
    let response: Response;
    try {
      const answer = call.answer();
      response = answer ? replayed(await answer) : await call.send(send);
    } catch (error) {
      call.fail(error, signal);
      throw error;
    }
    call.guard(() => {
      const isStreamed = request.input.stream === true;
      watchResponse(call, response, { isStreamed, signal });
      if (!isStreamed) return;
      call.stopOn(signal);
      streams.set(response, (thrown) => (thrown ? call.fail(thrown.error, signal) : call.stop()));
    });
    return response;
  });

  // The client does not cancel a body that it stops reading, so only its generator shows that it has.
  patchMethod(
    api,
    "processStreamResponse",
    (original) =>
      async function* (response) {
        try {
          yield* original.call(api, response);
        } catch (error) {
          streams.get(response)?.({ error });
          throw error;
        } finally {
          streams.get(response)?.();
        }
      },
  );
  return client;
}

function describe(url: string, sentBody: unknown): ModelRequest | undefined {
  const [, model = "", method = ""] = /([^/]+):(\w+)$/.exec(new URL(url).pathname) ?? [];
  const isChat = /generateContent$/i.test(method);
  const isEmbedding = /embedContents?$/i.test(method) || (method === "predict" && model.includes("embedding"));
  if (!isChat && !isEmbedding) return undefined;
  const input = without(fieldsOf(JSON.parse(String(sentBody))), "labels");
  if (isEmbedding) return { provider: "google", operation: "embeddings", model, input, read: readEmbeddings };
  const { temperature, maxOutputTokens } = fieldsOf(input.generationConfig);
  return {
    provider: "google",
    operation: "chat",
    model,
    input: { ...input, stream: method.startsWith("stream") },
    temperature,
    maxTokens: maxOutputTokens,
    read: readContent,
  };
}

function replayed(answer: Answer): Response {
  const { result, error } = answer;
  if (result || !error) return responseOf(answer);
  const status = numberOf(fieldsOf(error).status);
  if (error.name !== "ApiError" || !status) throw error;
  // Its message is the body of the last refusal, from which the client makes the same error again.
  return new Response(error.message, { status, headers: { "content-type": "application/json" } });
}
