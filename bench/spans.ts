// What a span costs, against OpenTelemetry JS and Langfuse: `node bench/spans.ts`. Run `npm ci` in bench/ first.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { describeMachine, median, medianAndRange } from "./figures.ts";
import { CONTESTANTS } from "./span-contestants.ts";

const SPANS_PER_TRACE = 10;
const TRACES = 5000;
const WARM_UPS = 2;
const ROUNDS = 9;
const SPANS = TRACES * SPANS_PER_TRACE;

/** Each has its own process, because they install global state. It runs a round whenever it is told to. */
async function serve(name: string): Promise<void> {
  let exported = 0;
  const contestant = await CONTESTANTS[name]?.((spans) => {
    exported += spans;
  });
  if (!contestant) throw new Error(`There is no contestant ${name}.`);
  const step = async () => {};
  const attributesOf = (at: number) => ({ query: "agent architectures", topK: at, cached: false });

  process.on("message", async () => {
    exported = 0;
    const start = performance.now();
    for (let trace = 0; trace < TRACES; trace++) {
      await contestant.trace("agent", attributesOf(trace), async () => {
        for (let at = 1; at < SPANS_PER_TRACE; at++) await contestant.span("step", attributesOf(at), step);
      });
      if (trace % 50 === 0) await nextTurn();
    }
    await contestant.flush();
    if (name !== "untraced" && exported !== SPANS) throw new Error(`${name} exported ${exported} of ${SPANS} spans.`);
    process.send?.(((performance.now() - start) * 1000) / SPANS);
  });
  process.send?.("ready");
}

async function compare(): Promise<void> {
  const children = new Map<string, ChildProcess>();
  for (const name of Object.keys(CONTESTANTS)) {
    const child = fork(import.meta.filename, [name]).on("exit", (code) => code && process.exit(code));
    await once(child, "message");
    children.set(name, child);
  }
  const times = new Map<string, number[]>();
  for (let round = -WARM_UPS; round < ROUNDS; round++) {
    for (const [name, child] of children) {
      child.send("go");
      const [microseconds] = await once(child, "message");
      if (round >= 0) times.set(name, [...(times.get(name) ?? []), microseconds]);
    }
  }
  for (const child of children.values()) child.kill();

  const costsOf = (name: string) => (times.get(name) ?? []).map((time) => time - median(times.get("untraced") ?? []));
  console.log(`\n${describeMachine()}\nMicroseconds that a span adds, median of ${ROUNDS} interleaved rounds`);
  for (const name of [...children.keys()].slice(1)) {
    const ratio = (median(costsOf(name)) / median(costsOf("TracePilot"))).toFixed(1);
    console.log(`  ${name.padEnd(14)} ${medianAndRange(costsOf(name), 2).padEnd(24)} ${ratio}×`);
  }
}

await (process.argv[2] ? serve(process.argv[2]) : compare());
