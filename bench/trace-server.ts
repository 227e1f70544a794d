// The trace server over HTTP, on SQLite: `node bench/trace-server.ts [TRACES]`, each of 10 spans.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTracer, type Tracer } from "../sdk/dist/index.js";
import { OtlpExporter } from "../sdk/dist/otlp/index.js";
import { createAuthenticator } from "../src/access/authenticator.ts";
import { addUser, readerWithEmail } from "../src/access/users.ts";
import { createApp } from "../src/app/app.ts";
import { readSettings } from "../src/config/settings.ts";
import { startServer } from "../src/http/server.ts";
import { SPANS } from "../src/traces/in-span.ts";
import { describeMachine, medianAndRange } from "./figures.ts";

const TRACES = Number(process.argv[2] ?? 10_000);
const PROMPT = "What is our policy on refunds for annual plans? ".repeat(10);

using data = mkdtempDisposableSync(join(tmpdir(), "tracepilot-bench-"));
const app = await createApp(readSettings({ TRACEPILOT_DATA: data.path, PORT: "0" }), {
  graph: "default",
  waitForDownloads: false,
});
const server = await startServer(app);
await addUser(app.store.db, { email: "bench@example.com", role: "admin" });
const user = await readerWithEmail(app.store.db, "bench@example.com");
const { key } = await createAuthenticator(app.store, app.settings).createKey(user, "bench");
const tracer = createTracer({
  exporter: new OtlpExporter({ url: `${server.url}/v1/traces`, apiKey: key }),
  environment: "bench",
});

function run(on: Tracer, at: number, spans: number, name = "step"): string {
  const attributes = { model: "gpt-4o", input: PROMPT, inputTokens: 120, outputTokens: 30 };
  return on.trace("agent", { sessionId: `session-${at % 1000}`, userId: `user-${at % 300}` }, (root) => {
    for (let span = 1; span < spans; span++)
      root.span(name, { type: "llm", attributes }, () => "Refunds take five days.");
    return root;
  }).traceId;
}

async function send(on: Tracer, spans: number, name?: string): Promise<void> {
  for (let at = 1; at <= TRACES; at++) {
    run(on, at, spans, name);
    if (at % 1000 === 0 || at === TRACES) await on.flush();
  }
}

const start = performance.now();
await send(tracer, 10);
console.log(
  `\n${describeMachine()}\n${TRACES * 10} spans sent and stored, ${Math.round((TRACES * 10_000) / (performance.now() - start))} a second`,
);
const [long, other] = [run(tracer, 0, 10_000), run(tracer, 1, 10_000)];
await tracer.flush();
await send(app.tracing.tracer, 2, SPANS.answer);

const traces = `/projects/${user.id}/traces`;
for (const [name, path] of Object.entries({
  "Newest traces": traces,
  "A session's traces": `${traces}?sessionId=session-7`,
  "A search that finds nothing": `${traces}?text=nothing`,
  "A waterfall of 10,000 spans": `${traces}/${long}`,
  "Two of them, compared": `${traces}/${long}/compare/${other}`,
  [`The chat report on ${TRACES} answers`]: "/admin/observability/chat?range=30d",
})) {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const asked = performance.now();
    const response = await fetch(`${server.url}/api${path}`, { headers: { authorization: `Bearer ${key}` } });
    if (!response.ok) throw new Error(await response.text());
    await response.arrayBuffer();
    times.push(performance.now() - asked);
  }
  console.log(`  ${name.padEnd(36)} ${medianAndRange(times, 0)} ms`);
}
await server.stop();
await app.close();
