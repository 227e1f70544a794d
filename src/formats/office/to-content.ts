import { posix } from "node:path";
import type { Asset } from "@firecrawl/anydoc-wasm";
import { Problem } from "../../errors.ts";
import type { Document } from "../../text/document.ts";
import { DocumentBuilder } from "../document-builder.ts";
import type { Content, OpenFile } from "../reader.ts";
import { type Asides, appendAsides } from "./asides.ts";
import { BlockWriter } from "./blocks/block-writer.ts";
import { inlinesIn, isWording } from "./blocks/model.ts";
import type { Parts } from "./parts.ts";
import { modifiedDateOf, sensibleTitleOf } from "./properties.ts";
import type { XmlElement } from "./xml.ts";

interface Findings {
  properties: XmlElement | undefined;
  asides?: Asides;
  /** The paths of files whose text belongs in the body, where a picture refers to them. */
  inserts?: string[];
}

const SCAN = /\.(png|jpe?g|tiff?)$/i;

/** Has anydoc read the amended parts, and lays the result out. */
export async function toContent(file: OpenFile, parts: Parts, findings: Findings): Promise<Content> {
  const model = await parts.toModel();
  const inserts = new Set(findings.inserts);
  const isOnlyPictures = inserts.size === 0 && !inlinesIn(model.blocks).some(isWording);
  const toRead = model.assets.filter(({ originPart }) =>
    isOnlyPictures ? SCAN.test(originPart) : inserts.has(originPart),
  );

  const builder = new DocumentBuilder();
  new BlockWriter(builder, model.notes, await readAssets(file, parts, toRead)).write(model.blocks);
  const body = builder.finish(undefined, file.fallbackTitle);
  const bodyTitle = /^Slide \d/.test(body.title) ? file.fallbackTitle : body.title;
  const title = sensibleTitleOf(findings.properties, body, file.fallbackTitle) ?? bodyTitle;
  if (findings.asides) appendAsides(builder, findings.asides);
  return { document: builder.finish(title, file.fallbackTitle), date: modifiedDateOf(findings.properties) };
}

export function noContent(file: OpenFile): Content {
  return { document: new DocumentBuilder().finish(undefined, file.fallbackTitle) };
}

async function readAssets(file: OpenFile, parts: Parts, assets: Asset[]): Promise<Map<number, Document>> {
  const documents = new Map<number, Document>();
  for (const { id, originPart } of assets) {
    const name = posix.basename(originPart);
    try {
      for await (const entry of file.readInner(name, (await parts.zip.bytesOf(originPart)) ?? new Uint8Array()))
        if ("document" in entry && entry.document.blocks.length > 0) documents.set(id, entry.document);
    } catch (cause) {
      if (!(cause instanceof Problem)) throw cause;
      file.leaveOut(name, cause.message);
    }
  }
  return documents;
}
