import { readFileSync, statSync } from "node:fs";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { rootCause } from "../errors.ts";
import { sha256OfFile } from "../file-hash.ts";

const MAX_REDIRECTS = 10;

export class DownloadError extends Error {
  override name = "DownloadError";
  /** The HTTP status, if the hub refused. Without one, the transfer itself failed. */
  readonly status: number | undefined;

  constructor(message: string, options: ErrorOptions & { status?: number } = {}) {
    super(message, options);
    this.status = options.status;
  }
}

export interface DownloadOptions {
  signal: AbortSignal;
  /** How long the hub may stay silent. */
  stallMs: number;
}

/** What the hub said of a file. It is kept beside the partial file, to tell whether the rest still belongs to it. */
interface Identity {
  totalBytes?: number;
  sha256?: string;
  validator?: string;
}

export interface Progress {
  receivedBytes: number;
  totalBytes?: number;
}

const partPath = (path: string): string => `${path}.part`;
const identityPath = (path: string): string => `${path}.part.json`;

/** Read from the disk, so it also follows another process's download. */
export function progressOf(path: string): Progress {
  const receivedBytes = statSync(partPath(path), { throwIfNoEntry: false })?.size ?? 0;
  return { receivedBytes, totalBytes: readIdentity(path).totalBytes };
}

/** One attempt, which carries on from any earlier one. `path` appears only once it is whole and checked. */
export async function download(url: string, path: string, { signal, stallMs }: DownloadOptions): Promise<void> {
  const transfer = new AbortController();
  const watchdog = setTimeout(() => transfer.abort(new Error(`nothing came for ${stallMs / 1000} s`)), stallMs);
  let identity: Identity;
  try {
    identity = await receive(url, path, AbortSignal.any([signal, transfer.signal]), watchdog);
  } finally {
    clearTimeout(watchdog);
    transfer.abort();
  }

  const { receivedBytes } = progressOf(path);
  if (identity.totalBytes !== undefined && receivedBytes !== identity.totalBytes) {
    throw new DownloadError(`${receivedBytes} of ${identity.totalBytes} bytes came`);
  }
  if (identity.sha256 !== undefined && identity.sha256 !== (await sha256OfFile(partPath(path)))) {
    await rm(partPath(path));
    throw new DownloadError("its SHA-256 is not the one that the hub gave");
  }
  await rename(partPath(path), path);
  await rm(identityPath(path));
}

async function receive(url: string, path: string, signal: AbortSignal, watchdog: NodeJS.Timeout): Promise<Identity> {
  const earlier = readIdentity(path);
  const offset = earlier.totalBytes === undefined ? 0 : progressOf(path).receivedBytes;
  // Lengths and ranges must count the file's own bytes, not compressed ones.
  const headers = new Headers({ "accept-encoding": "identity" });
  if (offset > 0) headers.set("range", `bytes=${offset}-`);
  if (offset > 0 && earlier.validator) headers.set("if-range", earlier.validator);

  const { response, sha256 } = await request(url, headers, signal).catch(asDownloadError);
  if (offset > 0 && response.status === 416 && offset === earlier.totalBytes) return earlier;
  const identity = identityOf(response, sha256);
  const isRest = response.status === 206;
  const fits = isRest && response.headers.get("content-range")?.startsWith(`bytes ${offset}-`);
  if (offset > 0 && (response.status === 416 || (isRest && !(fits && isSameFile(earlier, identity))))) {
    await response.body?.cancel();
    await rm(partPath(path));
    return receive(url, path, signal, watchdog);
  }
  if (!response.ok || !response.body) throw new DownloadError(`HTTP ${response.status}`, { status: response.status });

  await mkdir(dirname(path), { recursive: true });
  const file = await open(partPath(path), isRest && offset > 0 ? "a" : "w");
  try {
    await writeFile(identityPath(path), JSON.stringify(identity));
    const reader = response.body.getReader();
    for (;;) {
      watchdog.refresh();
      const { done, value } = await reader.read().catch(asDownloadError);
      if (done) return identity;
      await file.appendFile(value);
    }
  } finally {
    await file.close();
  }
}

/** Follows redirects by hand, because the hub states a large file's hash on the redirect to its storage. */
async function request(
  url: string,
  headers: Headers,
  signal: AbortSignal,
): Promise<{ response: Response; sha256?: string }> {
  let sha256: string | undefined;
  let address = new URL(url);
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await fetch(address, { headers, signal, redirect: "manual" });
    sha256 ??= asSha256(response.headers.get("x-linked-etag"));
    const next = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
    // The storage's own ETag can look like a SHA-256 without being one.
    if (next === null)
      return { response, sha256: hop === 0 ? (sha256 ?? asSha256(response.headers.get("etag"))) : sha256 };
    await response.body?.cancel();
    address = new URL(next, address);
  }
  throw new Error("too many redirects");
}

function asSha256(tag: string | null): string | undefined {
  return tag?.match(/^"?([0-9a-f]{64})"?$/)?.[1];
}

function identityOf({ status, headers }: Response, sha256: string | undefined): Identity {
  const isCompressed = (headers.get("content-encoding") ?? "identity") !== "identity";
  const length = status === 206 ? headers.get("content-range")?.match(/\/(\d+)$/)?.[1] : headers.get("content-length");
  const tag = headers.get("etag");
  return {
    totalBytes: length && !isCompressed ? Number(length) : undefined,
    sha256,
    validator: (tag?.startsWith('"') ? tag : headers.get("last-modified")) ?? undefined,
  };
}

/** Mirrors and storage services may ignore If-Range. */
function isSameFile(earlier: Identity, now: Identity): boolean {
  return earlier.totalBytes === now.totalBytes && earlier.sha256 === now.sha256 && earlier.validator === now.validator;
}

function readIdentity(path: string): Identity {
  try {
    return JSON.parse(readFileSync(identityPath(path), "utf8"));
  } catch {
    // Absent or half written: the download starts from the first byte.
    return {};
  }
}

function asDownloadError(cause: unknown): never {
  throw new DownloadError(rootCause(cause), { cause });
}
