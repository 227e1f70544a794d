import type { Delivery } from "./delivery.ts";
import type { Recording } from "./recording.ts";

/** Traces whose work never settles would pile up. Past this many, the oldest is exported as unfinished. */
const MOST_OPEN_TRACES = 100_000;

/** What must be seen to before the process ends. Signals are left alone: a handler would change how the host exits. */
class Unfinished<Item> extends Set<Item> {
  override add(item: Item): this {
    watchProcess();
    return super.add(item);
  }
}

class OpenTraces extends Unfinished<Recording> {
  override add(recording: Recording): this {
    if (this.size >= MOST_OPEN_TRACES) this.values().next().value?.abandon();
    return super.add(recording);
  }
}

export const openTraces: Set<Recording> = new OpenTraces();
export const busyDeliveries: Set<Delivery> = new Unfinished<Delivery>();

let isWatching = false;

function watchProcess(): void {
  if (isWatching) return;
  isWatching = true;
  // The event loop is empty, so nothing that is still open can end by itself.
  process.on("beforeExit", () => {
    for (const recording of openTraces) recording.abandon();
    for (const delivery of busyDeliveries) delivery.flushOnce();
  });
  process.on("exit", () => {
    for (const recording of openTraces) recording.abandon();
    for (const delivery of busyDeliveries) delivery.flushSync();
  });
}
