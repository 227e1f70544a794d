import { posix } from "node:path";
import { type DocumentReader, encrypted } from "../../reader.ts";
import type { Asides } from "../asides.ts";
import { partsReader } from "../parts.ts";
import { Styles } from "../styles.ts";
import { noContent, toContent } from "../to-content.ts";
import { findAll, type XmlElement } from "../xml.ts";
import { listRules } from "./list-rules.ts";
import { shapeRules } from "./shape-rules.ts";
import { linesOf, textRules } from "./text-rules.ts";

export function openDocumentReader(format: "odt" | "odp"): DocumentReader {
  return partsReader(format, async (file, parts) => {
    if (findAll(await parts.read("META-INF/manifest.xml"), "encryption-data").length > 0) throw encrypted();

    const charts = new Map<string, XmlElement>();
    for (const path of parts.zip.paths.filter((path) => path.endsWith("/content.xml")))
      for (const chart of findAll(await parts.read(path), "chart:chart")) charts.set(posix.dirname(path), chart);

    const styles = new Styles();
    const comments: Asides["comments"] = [];
    const rules = { ...textRules(styles, comments), ...listRules(), ...shapeRules(styles, charts) };
    const masters = findAll(await parts.read("styles.xml", rules), "style:master-page");
    // A template may hold nothing but styles.
    if (masters.length > 0 && !parts.zip.paths.includes("content.xml")) return noContent(file);
    await parts.require("content.xml", rules);

    const asides = { margins: masters.flatMap(marginsOf), comments };
    return toContent(file, parts, { properties: await parts.read("meta.xml"), ...(format === "odt" && { asides }) });
  });
}

/** A page style holds its headers and footers, also those that are switched off. */
function marginsOf({ children }: XmlElement): string[] {
  return children.flatMap((margin) =>
    typeof margin === "string" || margin.attributes["style:display"] === "false" ? [] : linesOf(margin),
  );
}
