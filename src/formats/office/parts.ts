import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import type { Format, Document as Model } from "@firecrawl/anydoc-wasm";
import { zipSync } from "fflate";
import { Problem } from "../../errors.ts";
import { decode } from "../decode.ts";
import { LIMITS, MEGABYTE, overLimit } from "../limits.ts";
import type { Content, DocumentReader, OpenFile } from "../reader.ts";
import { openPackage, type Package } from "../zip.ts";
import { modelOf, refuseIfMisnamed } from "./anydoc.ts";
import { findAll, parseXml, type Rules, renderXml, type XmlElement } from "./xml.ts";

export interface Relationship {
  id: string;
  /** The last word of the type, which Strict and Transitional files share. */
  type: string;
  path: string;
}

const READ_BY_ANYDOC = /\.(xml|rels)$|^mimetype$/i;

/**
 * The parts of a document. anydoc reads its styles, lists, tables and notes. What it would lose or get wrong is first
 * amended in the XML, in terms that it reads rightly.
 */
export class Parts {
  readonly zip: Package;
  readonly #format: Format;
  readonly #seen = new Map<string, XmlElement | Uint8Array>();

  constructor(zip: Package, format: Format) {
    this.zip = zip;
    this.#format = format;
  }

  async read(path: string | undefined, rules?: Rules): Promise<XmlElement | undefined> {
    const bytes = path ? await this.zip.bytesOf(path) : undefined;
    if (!path || !bytes) return undefined;
    if (bytes.length > LIMITS.xmlBytes) throw overLimit("its XML is", `${LIMITS.xmlBytes / MEGABYTE} MB`);
    const root = parseXml(isUtf8(bytes) ? decode(bytes, "utf-8") : decode(bytes), rules);
    this.#seen.set(path, rules ? root : bytes);
    return root;
  }

  /** Throws when the part is missing. The result may be amended further until `toModel` is called. */
  async require(path: string | undefined, rules: Rules = {}): Promise<XmlElement> {
    const root = await this.read(path, rules);
    if (!root) throw new Error(`${path ?? "its main part"} is missing`);
    return root;
  }

  /** The parts that a part of an Office file refers to, or with "" those of the whole file. Linked files are left out. */
  async relatedTo(path: string): Promise<Relationship[]> {
    const list = await this.read(posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`));
    return findAll(list, "Relationship")
      .filter(({ attributes }) => attributes.TargetMode !== "External")
      .map(({ attributes: { Id = "", Type = "", Target = "" } }) => ({
        id: Id,
        type: posix.basename(Type),
        path: resolvePath(path, Target),
      }));
  }

  /** Pictures and other binary parts are handed over empty, since only their paths are needed. */
  async toModel(): Promise<Model> {
    const files = new Map<string, Uint8Array>();
    for (const path of this.zip.paths) {
      const part = this.#seen.get(path) ?? (READ_BY_ANYDOC.test(path) && (await this.zip.bytesOf(path)));
      files.set(path, part && "name" in part ? Buffer.from(renderXml(part)) : part || new Uint8Array());
    }
    this.#seen.clear();
    return modelOf(zipSync(Object.fromEntries(files), { level: 0 }), this.#format);
  }
}

export function partsReader(format: Format, read: (file: OpenFile, parts: Parts) => Promise<Content>): DocumentReader {
  return async (file) => {
    try {
      return await read(file, new Parts(await openPackage(file), format));
    } catch (cause) {
      if (!(cause instanceof Problem)) refuseIfMisnamed(file.bytes, format);
      throw cause;
    }
  };
}

/** The path that a relative or absolute URL in one part names. */
export function resolvePath(from: string, url: string): string {
  return posix.resolve("/", posix.dirname(from), decodePercents(url.split("#")[0] ?? "")).slice(1);
}

export function pathsOf(related: Relationship[], ...types: string[]): string[] {
  return related.filter(({ type }) => types.includes(type)).map(({ path }) => path);
}
