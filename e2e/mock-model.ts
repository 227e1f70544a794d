import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** An OpenAI-compatible model that says what it is told to. It is also a second origin, which no page may contact. */
export class MockModel implements AsyncDisposable {
  /** `stalls` leaves the stream open after the text. */
  script: { text: string; stalls?: boolean } = { text: "" };
  openStreams = 0;
  readonly strayRequests: string[] = [];

  readonly #server = createServer(async (request, response) => {
    if (request.url !== "/v1/chat/completions") {
      this.strayRequests.push(request.url ?? "");
      response.writeHead(404).end();
      return;
    }
    await json(request);
    const { text, stalls } = this.script;
    const send = (choice: object) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    this.openStreams++;
    response.on("close", () => this.openStreams--).writeHead(200, { "Content-Type": "text/event-stream" });
    send({ delta: { role: "assistant", content: text } });
    if (stalls) return;
    send({ delta: {}, finish_reason: "stop" });
    response.end("data: [DONE]\n\n");
  });

  static async start(): Promise<MockModel> {
    const model = new MockModel();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.closeAllConnections();
    await this.#server[Symbol.asyncDispose]();
  }
}
