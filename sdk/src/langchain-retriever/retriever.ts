import { Document } from "@langchain/core/documents";
import { BaseRetriever, type BaseRetrieverInput } from "@langchain/core/retrievers";
import { type PassageMetadata, passagesOf, type SearchResponse } from "./passages.ts";

export interface TracePilotRetrieverInput extends BaseRetrieverInput {
  /** The server's address, such as `http://127.0.0.1:5000`. */
  url: string;
  /** Decides which sources are searched: those that its user may read. */
  apiKey: string;
  /** From 1 to 100. The default is 10. */
  topK?: number;
  /** Left out, it is the graph that the key's user last switched to. */
  graph?: string;
  /** The default is a minute. */
  timeoutMs?: number;
}

/** The server refused the search. */
export class TracePilotError extends Error {
  override readonly name = "TracePilotError";
  readonly status: number;

  constructor(status: number, reason: string) {
    super(`TracePilot answered ${status}: ${reason}`);
    this.status = status;
  }
}

export class TracePilotRetriever extends BaseRetriever<PassageMetadata> {
  lc_namespace = ["tracepilot", "retrievers"];
  readonly #endpoint: URL;
  readonly #headers: Record<string, string>;
  readonly #topK: number | undefined;
  readonly #timeoutMs: number;

  static override lc_name(): string {
    return "TracePilotRetriever";
  }

  constructor({ url, apiKey, topK, graph, timeoutMs = 60_000, ...fields }: TracePilotRetrieverInput) {
    // LangChain keeps what it is given, and shows it to callbacks and in logs, so it is not given the key.
    super(fields);
    if (!/^https?:\/\//i.test(url)) throw new TypeError("url must be the server's address, with http:// or https://.");
    if (!apiKey) throw new TypeError('apiKey is missing. "tracepilot keys create EMAIL" makes one.');
    this.#endpoint = new URL("api/trace", url.endsWith("/") ? url : `${url}/`);
    this.#headers = { authorization: `Bearer ${apiKey}`, "content-type": "application/json" };
    if (graph !== undefined) this.#headers["tracepilot-graph"] = graph;
    this.#topK = topK;
    this.#timeoutMs = timeoutMs;
  }

  override async _getRelevantDocuments(query: string): Promise<Document<PassageMetadata>[]> {
    const response = await fetch(this.#endpoint, {
      method: "POST",
      headers: this.#headers,
      body: JSON.stringify({ query, topK: this.#topK }),
      signal: AbortSignal.timeout(this.#timeoutMs),
    });
    // A proxy's error page is not JSON.
    const body = (await response.json().catch(() => ({}))) as SearchResponse | { error?: string };
    if ("results" in body) return passagesOf(body).map((passage) => new Document(passage));
    throw new TracePilotError(response.status, body.error ?? "the response is not a search. Check the url.");
  }
}
