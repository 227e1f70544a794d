import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { ModelFiles } from "./tiny-model.ts";

/** `drop` and `hold` send the first half and then hang up or fall silent; `corrupt` changes the last byte. */
export type Fault = "drop" | "hold" | "corrupt" | "unavailable";

export function sha256(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Serves one model on loopback as the hub does: the weights through a redirect to storage. */
export class MockHub {
  static readonly model = "acme/tiny";
  files: ModelFiles;
  /** Applied in turn to the coming requests for the weights. */
  faults: Fault[] = [];
  /** Mirrors may give neither hashes nor ETags. */
  givesTags = true;
  honoursIfRange = true;
  requests = 0;
  /** The `Range` header of each request for the weights. */
  readonly ranges: (string | undefined)[] = [];
  /** Sends the rest of a held response. */
  release = (): void => {};
  url = "";
  readonly #server = createServer((request, response) => this.#respond(request, response));

  constructor(files: ModelFiles) {
    this.files = files;
  }

  async start(): Promise<this> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }

  #respond(request: IncomingMessage, response: ServerResponse): void {
    this.requests++;
    const isStorage = request.url === "/storage";
    const name = isStorage ? "model.safetensors" : request.url?.replace(`/${MockHub.model}/resolve/main/`, "");
    const file = this.files[name ?? ""];
    if (!file) response.writeHead(404).end();
    else if (isStorage) this.#sendWeights(file, request, response);
    else if (name !== "model.safetensors") response.end(file);
    else {
      if (this.givesTags) response.setHeader("x-linked-etag", `"${sha256(file)}"`);
      response.writeHead(302, { location: "/storage" }).end();
    }
  }

  #sendWeights(file: Buffer, { headers }: IncomingMessage, response: ServerResponse): void {
    this.ranges.push(headers.range);
    const fault = this.faults.shift();
    // Like the real storage's tag, this looks like the file's SHA-256 but is not.
    const tag = `"${sha256(Buffer.from(sha256(file)))}"`;
    if (this.givesTags) response.setHeader("etag", tag);
    const isStale = this.honoursIfRange && (headers["if-range"] ?? tag) !== tag;
    const start = isStale ? 0 : Number(headers.range?.match(/\d+/)?.[0] ?? 0);
    if (fault === "unavailable" || start >= file.length) {
      response.writeHead(fault === "unavailable" ? 503 : 416).end();
      return;
    }

    const body = Buffer.from(file.subarray(start));
    if (fault === "corrupt") body.writeUInt8(body.readUInt8(body.length - 1) ^ 1, body.length - 1);
    if (start > 0) response.setHeader("content-range", `bytes ${start}-${file.length - 1}/${file.length}`);
    response.writeHead(start > 0 ? 206 : 200, { "content-length": body.length });
    const half = Math.floor(body.length / 2);
    response.write(body.subarray(0, half));
    this.release = () => response.end(body.subarray(half));
    // The pause lets the client store the first half.
    if (fault === "drop") setTimeout(() => response.destroy(), 200);
    else if (fault !== "hold") this.release();
  }
}
