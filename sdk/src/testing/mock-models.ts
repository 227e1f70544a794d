import { localServer } from "./local-server.ts";
import * as replies from "./mock-replies.ts";

export const PIECES = ["It is ", "sunny in ", "Besançon", " ☀️🌍."];
const JSON_PIECES = ['{"ci', 'ty":"Pa', 'ris"}'];

const ROUTES = [
  [/\/chat\/completions$/, replies.chatReply],
  [/\/responses$/, replies.responsesReply],
  [/\/embeddings$/, replies.embeddingsReply],
  [/\/messages$/, replies.anthropicReply],
  [/generateContent$/i, replies.googleReply],
  [/:batchEmbedContents$/, replies.googleEmbeddingsReply],
];

/**
 * Stands in for OpenAI, Anthropic and Google. Offered tools, it first calls one with `{"city":"Paris"}`. Asked for a
 * schema, it gives that same object. Otherwise it says `pieces`.
 *
 * `intercept(response, events)` may answer in its place, by returning true.
 */
export async function mockModels({ pieces = PIECES, intercept = () => false } = {}) {
  const { url, requests } = await localServer(({ url: address, body }, response) => {
    const [path] = address.split("?");
    const build = ROUTES.find(([pattern]) => pattern.test(path))?.[1];
    if (!build) return sendJson(response, 404, { error: { message: `The mock has no ${path}.` } });
    const model = body.model ?? /models\/(.+):/.exec(path)?.[1];
    const { whole, events } = build(replyTo(body, pieces), { ...body, model });
    if (intercept(response, events)) return;
    if (body.stream || path.includes(":stream")) sendEvents(response, events).end();
    else sendJson(response, 200, whole);
  });
  const env = {
    OPENAI_API_KEY: "mock-key",
    OPENAI_BASE_URL: `${url}/v1`,
    ANTHROPIC_API_KEY: "mock-key",
    ANTHROPIC_BASE_URL: url,
    GEMINI_API_KEY: "mock-key",
    GOOGLE_GEMINI_BASE_URL: url,
  };
  return { url, requests, env };
}

export function sendJson(response, status, body) {
  const headers = { "content-type": "application/json", "x-request-id": "request-1", "retry-after-ms": "1" };
  return response.writeHead(status, headers).end(JSON.stringify(body));
}

/** Leaves the response open. */
export function sendEvents(response, events) {
  const frames = events.map(
    (event) =>
      `${event.type ? `event: ${event.type}\n` : ""}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { "content-type": "text/event-stream" }).write(frames.join(""));
  return response;
}

function replyTo(body, pieces) {
  const sent = JSON.stringify(body);
  const [offered] = body.tools ?? [];
  const tool = (offered?.function ?? offered?.functionDeclarations?.[0] ?? offered)?.name;
  const hasResult = /"role":"tool"|"function_call_output"|"tool_result"|"functionResponse"/.test(sent);
  if (tool && !hasResult) return { tool, pieces: JSON_PIECES };
  return { pieces: /"json_schema"|"responseJsonSchema"|"responseSchema"/.test(sent) ? JSON_PIECES : pieces };
}
