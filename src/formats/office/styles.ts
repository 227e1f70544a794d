import type { XmlElement } from "./xml.ts";

/** Ends a chain of styles that runs in a circle. */
const LONGEST_CHAIN = 20;

/** A document's styles, each of which inherits from the one that it is based on. */
export class Styles {
  readonly #byId = new Map<string | undefined, { style: XmlElement; parentId: string | undefined }>();

  add(id: string | undefined, parentId: string | undefined, style: XmlElement): undefined {
    if (id) this.#byId.set(id, { style, parentId });
  }

  /** What the style states, or else the nearest one above it. */
  inherited<Value>(id: string | undefined, read: (style: XmlElement) => Value | undefined): Value | undefined {
    let entry = this.#byId.get(id);
    for (let step = 0; entry && step < LONGEST_CHAIN; step++) {
      const value = read(entry.style);
      if (value !== undefined) return value;
      entry = this.#byId.get(entry.parentId);
    }
    return undefined;
  }
}
