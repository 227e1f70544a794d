import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { messageOf } from "../../../errors.ts";
import { NativeGate } from "./native-gate.ts";

export interface Call<Request> {
  id: number;
  request: Request;
}

export type Reply<Result> = { id: number; result: Result } | { id: number; error: string };

/** The gate that this worker's `Thread` closes before stopping it. */
export const gate = new NativeGate(workerData);

export interface Inbox {
  /** Hands the calls that have arrived to the handler now, instead of at the next turn of the event loop. */
  check(): void;
}

/** The worker's side of `Thread`. Requests are handled concurrently. */
export function serve<Request, Result>(handle: (request: Request) => Promise<Result>): Inbox {
  const port = parentPort;
  if (!port) throw new Error("This module runs only in a worker thread.");
  const answer = async ({ id, request }: Call<Request>): Promise<void> => {
    const reply: Reply<Result> = await handle(request).then(
      (result) => ({ id, result }),
      (error: unknown) => ({ id, error: messageOf(error) }),
    );
    port.postMessage(reply);
  };
  port.on("message", answer);
  return {
    check() {
      for (let call = receiveMessageOnPort(port); call; call = receiveMessageOnPort(port)) void answer(call.message);
    },
  };
}
