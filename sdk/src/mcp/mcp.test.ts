import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createMcpHandler, InMemoryTransport, McpServer, Server } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { mergeTraces, spansOf } from "../index.ts";
import { replay } from "../replay/index.ts";
import { localServer } from "../testing/local-server.ts";
import { recorder } from "../testing/recorder.ts";
import { wrapMcpClient, wrapMcpServer } from "./index.ts";

const info = { name: "test", version: "1" };
const say = (words) => ({ content: [{ type: "text", text: words }] });
const echo = (word) => ({ name: "echo", arguments: { word } });

function library(tracer, onHang = () => {}) {
  const server = new McpServer(info);
  server.registerTool("echo", { inputSchema: z.object({ word: z.string() }) }, async ({ word }) => {
    await new Promise(setImmediate);
    return tracer.span(`look up ${word}`, () => say(word));
  });
  wrapMcpServer(wrapMcpServer(server, tracer).server, tracer);
  server.registerTool("broken", {}, () => Promise.reject(new Error("out of ink")));
  server.registerTool("hang", {}, ({ mcpReq }) => {
    onHang();
    return once(mcpReq.signal, "abort").then(() => say("late"));
  });
  server.registerResource("guide", "docs://guide", {}, ({ href }) => ({ contents: [{ uri: href, text: "Read me" }] }));
  server.registerPrompt("greet", {}, () => ({ messages: [{ role: "user", content: { type: "text", text: "Hi" } }] }));
  return server;
}

async function connect(client, transport) {
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

async function inMemory(server, client) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return connect(client, near);
}

async function overHttp(mode, onHang) {
  const [near, far] = [recorder(), recorder()];
  const handler = createMcpHandler(() => library(far.tracer, onHang));
  const { url, requests } = await localServer(async ({ method, headers, body }, response) => {
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    const request = new Request(url, {
      method,
      headers,
      body: body ? JSON.stringify(body) : null,
      signal: gone.signal,
    });
    const reply = await handler.fetch(request);
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  });
  const newClient = () => wrapMcpClient(new Client(info, { versionNegotiation: { mode } }), near.tracer);
  const open = () => connect(wrapMcpClient(newClient(), near.tracer), new StreamableHTTPClientTransport(new URL(url)));
  return { near, far, requests, open };
}

const tour = async (client, word = "moon") => [
  await client.listTools(),
  await client.callTool(echo(word)),
  await client.callTool({ name: "broken" }),
  await client.callTool({ name: "absent" }).catch(({ code, message }) => ({ code, message })),
  await client.readResource({ uri: "docs://guide" }),
  await client.getPrompt({ name: "greet" }),
  await client.request({ method: "prompts/list" }),
];

describe.each(["legacy", "auto"])("over Streamable HTTP, negotiating %s", (mode) => {
  test("both sides record each call once, in one trace", async () => {
    const { near, far, open } = await overHttp(mode);
    const client = await open();
    const results = await near.tracer.trace("agent", () => tour(client));
    expect(results[2]).toMatchObject({ isError: true });

    const expected = [
      { name: "tools/list", type: "retrieval", status: "success" },
      { type: "tool", attributes: { toolName: "echo", input: { word: "moon" }, output: say("moon") } },
      { status: "error", error: { message: "out of ink" }, attributes: { "error.type": "tool_error" } },
      { name: "tools/call absent", status: "error", attributes: { "rpc.response.status_code": "-32602" } },
      { attributes: { "mcp.resource.uri": "docs://guide", documents: [{ id: "docs://guide", text: "Read me" }] } },
      { name: "prompts/get greet", attributes: { "mcp.method.name": "prompts/get", "gen_ai.prompt.name": "greet" } },
      { name: "prompts/list" },
    ];
    const { spans, traceId } = near.last();
    expect(spans).toMatchObject(expected);
    expect(far.traces()).toMatchObject([{ traceId }]);
    const served = spansOf(far.last()).filter(({ type }) => type !== "custom");
    expect(served).toMatchObject(expected);
    expect(served).toMatchObject(spans.map(({ spanId }) => ({ parentSpanId: spanId })));
  });

  test("a replay sends nothing, not even to connect", async () => {
    const { near, requests, open } = await overHttp(mode);
    const agent = (word) =>
      near.tracer.trace("agent", async () => {
        const client = await open();
        return tour(client, word).finally(() => client.close());
      });
    const result = await agent();
    const recording = near.last();
    const sent = requests.length;
    expect(await replay(recording, agent)).toEqual({ result, divergence: null, replayedSteps: 7 });
    expect(near.last().spans[2].status).toBe("error");
    expect((await replay(recording, () => agent("sun"))).divergence).toMatchObject({ path: "input.word" });
    expect((await replay(recording, async () => (await open()).listen({}))).divergence.kind).toBe("added");
    expect(requests).toHaveLength(sent);
  });
});

test("parallel calls never mix, and the caller's objects are left alone", async () => {
  const { near, far, requests, open } = await overHttp("auto");
  const client = await open();
  const words = ["a", "b", "c", "d", "e"];
  const _meta = Object.freeze({ mine: 1 });
  await near.tracer.trace("agent", () =>
    Promise.all(words.map((word) => client.callTool(Object.freeze({ ...echo(word), _meta })))),
  );
  expect(requests.at(-1).body.params._meta).toMatchObject({ mine: 1, traceparent: expect.any(String) });
  const [{ spans }] = mergeTraces([...near.traces(), ...far.traces()]);
  const above = (span) => spans.find(({ spanId }) => spanId === span.parentSpanId);
  for (const word of words) {
    const served = above(spans.find(({ name }) => name === `look up ${word}`));
    expect([served.attributes.input, above(served).attributes.input]).toEqual([{ word }, { word }]);
  }
});

test("cancelling aborts both sides' spans, and a timeout is an error", async () => {
  const stop = new AbortController();
  const { near, far, open } = await overHttp("auto", () => stop.abort("enough"));
  const client = await open();
  await expect(client.callTool({ name: "hang" }, { signal: stop.signal })).rejects.toThrow("enough");
  expect(near.last().status).toBe("aborted");
  await expect.poll(() => far.traces(), { timeout: 60_000 }).toMatchObject([{ status: "aborted" }]);
  await expect(client.callTool({ name: "hang" }, { timeout: 1 })).rejects.toThrow("timed out");
  expect(near.last().status).toBe("error");
});

test("a low-level server is traced for a client that is not, and pages make one client span", async () => {
  const { tracer, traces } = recorder();
  const server = wrapMcpServer(new Server(info, { capabilities: { tools: {} } }), tracer);
  server.setRequestHandler("tools/list", ({ params }) => ({
    tools: [{ name: params?.cursor ?? "first", inputSchema: { type: "object" } }],
    nextCursor: params?.cursor ? undefined : "second",
  }));
  const client = await inMemory(server, new Client(info));
  await client.listTools({ _meta: { traceparent: "nonsense" } });
  expect(traces()).toMatchObject([{ parentSpanId: null }, { attributes: { input: { cursor: "second" } } }]);

  const near = recorder();
  const { tools } = await wrapMcpClient(client, near.tracer).listTools(undefined, { cacheMode: "bypass" });
  expect(near.traces()).toMatchObject([{ spans: [], attributes: { output: { tools } } }]);
  expect(spansOf(traces()[2])).toMatchObject([1, 2].map(() => ({ parentSpanId: near.last().spanId })));
});

test("bad arguments fail as they do unwrapped, and what cannot be wrapped only gives a warning", async () => {
  const { tracer } = recorder();
  const plain = await inMemory(library(tracer), new Client(info));
  const wrapped = await inMemory(library(tracer), wrapMcpClient(new Client(info), tracer));
  for (const params of [undefined, { name: 7 }, { name: "echo", arguments: "moon" }])
    expect(await wrapped.callTool(params).catch(String)).toEqual(await plain.callTool(params).catch(String));

  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  expect([wrapMcpClient({}, tracer), wrapMcpServer({}, tracer)]).toEqual([{}, {}]);
  expect(warn).toHaveBeenCalledTimes(2);
});

test.each(["serveStdio(build)", "await build().connect(new StdioServerTransport())"])(
  "a server on stdio prints its traces to standard error: %s",
  async (serve) => {
    const source = `
      import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
      import { activeSpan, createTracer } from "tracepilot";
      import { wrapMcpServer } from "tracepilot/mcp";
      function build() {
        const server = wrapMcpServer(new McpServer({ name: "child", version: "1" }), createTracer());
        server.registerTool("where", {}, () => ({ content: [{ type: "text", text: activeSpan().traceId }] }));
        return server;
      }
      ${serve};`;
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: ["--input-type=module", "--eval", source],
      cwd: fileURLToPath(new URL("../..", import.meta.url)),
      stderr: "pipe",
    });
    const stderr = text(transport.stderr);
    const { tracer, last } = recorder();
    const client = await connect(wrapMcpClient(new Client(info), tracer), transport);
    client.onerror = vi.fn();
    const result = await client.callTool({ name: "where" });
    const recording = last();
    await client.close();

    expect(result).toMatchObject(say(recording.traceId));
    expect(client.onerror).not.toHaveBeenCalled();
    expect(await stderr).toContain("[TracePilot] tools/call where");
    expect(await replay(recording, () => client.callTool({ name: "where" }))).toMatchObject({
      result,
      divergence: null,
    });
  },
);
