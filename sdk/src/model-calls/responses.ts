import { attempt, type Fields, fieldsOf, isFields, parsed, without } from "../values/loose.ts";
import type { Answer } from "./answer.ts";
import type { ModelCall } from "./model-call.ts";
import { eventOf, FrameSplitter, frameOf, type ServerEvent } from "./server-events.ts";
import { streamOf, type Watcher, watchStream } from "./streams.ts";

export interface Watching {
  isStreamed: boolean;
  signal: AbortSignal | undefined;
  /** Gives what the caller is to see of an event's data, or undefined for none of it. */
  edit?: ((data: unknown) => unknown) | undefined;
}

interface KeptResponse {
  status: number;
  headers: Record<string, string>;
  body?: unknown;
}

type BodyWatcher = Omit<Watcher<Uint8Array>, "fail">;

const BODY_READERS = ["arrayBuffer", "blob", "bytes", "clone", "formData", "json", "text"] as const;

/** Has the call read the response's body on its way to the caller. It stays the same object, which clients rely on. */
export function watchResponse(call: ModelCall, response: Response, { isStreamed, signal, edit }: Watching): void {
  const source = response.body;
  // Such as the Node stream of node-fetch, which cannot be replaced without changing its type.
  if (typeof source?.getReader !== "function" || source.locked || !Object.isExtensible(response)) {
    call.end();
    return;
  }
  const kept: KeptResponse = { status: response.status, headers: keptHeaders(response.headers) };
  const isEvents = isStreamed && response.ok;
  const watcher = isEvents ? eventWatcher(call, edit) : wholeWatcher(call, kept);
  call.keep(kept);
  // A whole reply is read at once, so its span ends even if the caller only wants the headers.
  const body = watchStream(call, () => source, { ...watcher, fail: (error) => call.fail(error, signal) }, !isEvents);
  const watched = new Response(body, { status: response.status, headers: response.headers });
  for (const key of ["body", "bodyUsed"] as const)
    Object.defineProperty(response, key, { get: () => watched[key], configurable: true });
  for (const key of BODY_READERS.filter((reader) => reader in watched))
    Object.defineProperty(response, key, { value: () => watched[key](), configurable: true, writable: true });
}

/** The recorded response, for the client to read as it would a live one. */
export function responseOf({ result, events, error }: Answer): Response {
  const { status, headers, body } = result as KeptResponse;
  const whole = body === undefined ? [] : [typeof body === "string" ? body : JSON.stringify(body)];
  const texts = events?.map((event) => frameOf(event as ServerEvent)) ?? whole;
  return new Response(streamOf(texts.map(bytesOf), error), { status, headers });
}

export function keptHeaders(headers: Headers): Record<string, string> {
  return Object.fromEntries([...headers].filter(([name]) => name !== "set-cookie"));
}

function wholeWatcher(call: ModelCall, kept: KeptResponse): BodyWatcher {
  const chunks: Uint8Array[] = [];
  return {
    chunk(chunk) {
      chunks.push(chunk);
      return chunk;
    },
    end() {
      kept.body = attempt(() => parsed(Buffer.concat(chunks.splice(0)).toString()));
      const isUnexplained = kept.status >= 400 && !fieldsOf(kept.body).error;
      call.read(isUnexplained ? { error: `The provider answered with status ${kept.status}.` } : kept.body);
      return undefined;
    },
  };
}

function eventWatcher(call: ModelCall, edit: Watching["edit"]): BodyWatcher {
  const splitter = new FrameSplitter();
  call.startStream();

  function readFrame(frame: string): string {
    const event = eventOf(frame);
    if (!event) return frame;
    const data = edit ? edit(event.data) : event.data;
    if (data === undefined) {
      call.read(event.data);
      return "";
    }
    call.readEvent(event.data, { ...event, data: isFields(data) ? withoutPadding(data) : data });
    return data === event.data ? frame : frameOf({ ...event, data });
  }

  function pass(frames: () => string[], original?: Uint8Array): Uint8Array | undefined {
    const text = attempt(() => frames().map(readFrame).join(""));
    if (!edit || text === undefined) return original;
    return text === "" ? undefined : bytesOf(text);
  }

  return { chunk: (chunk) => pass(() => splitter.push(chunk), chunk), end: () => pass(() => splitter.flush()) };
}

/** OpenAI pads each event with random characters, which would take more room than the reply. */
function withoutPadding(data: Fields): Fields {
  return "obfuscation" in data ? without(data, "obfuscation") : data;
}

function bytesOf(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
