import { isFields, parsed } from "../values/loose.ts";

export interface ServerEvent {
  name?: string | undefined;
  /** Parsed, if it is JSON. */
  data: unknown;
  /** Plain JSON in place of an event, which is how some hosts fail. */
  isBare?: true;
}

/** Cuts bytes, wherever they were split, into the frames of a server-sent event stream. */
export class FrameSplitter {
  readonly #decoder = new TextDecoder();
  #rest = "";

  push(bytes: Uint8Array): string[] {
    const blankLine = /(?:\r\n|\n|\r(?!\n)){2}/g;
    blankLine.lastIndex = Math.max(this.#rest.length - 3, 0);
    const text = this.#rest + this.#decoder.decode(bytes, { stream: true });
    const frames: string[] = [];
    let from = 0;
    while (blankLine.test(text)) {
      frames.push(text.slice(from, blankLine.lastIndex));
      from = blankLine.lastIndex;
    }
    this.#rest = text.slice(from);
    return frames;
  }

  /** The last frame may lack its blank line. */
  flush(): string[] {
    const rest = this.#rest + this.#decoder.decode();
    return rest ? [rest] : [];
  }
}

/** Undefined for a comment, such as a keep-alive. */
export function eventOf(frame: string): ServerEvent | undefined {
  const lines = frame.split(/\r\n|\n|\r/);
  const valuesOf = (field: string) =>
    lines.filter((line) => line.startsWith(field)).map((line) => line.slice(field.length).replace(/^ /, ""));
  const data = valuesOf("data:");
  if (data.length > 0) return { name: valuesOf("event:").at(-1), data: parsed(data.join("\n")) };
  const bare = parsed(frame);
  return isFields(bare) ? { data: bare, isBare: true } : undefined;
}

export function frameOf({ name, data, isBare }: ServerEvent): string {
  const text = typeof data === "string" ? data : JSON.stringify(data);
  if (isBare) return `${text}\n\n`;
  return `${name ? `event: ${name}\n` : ""}data: ${text.replaceAll("\n", "\ndata: ")}\n\n`;
}
