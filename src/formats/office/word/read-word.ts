import { amendDrawings } from "../drawings.ts";
import { partsReader, pathsOf } from "../parts.ts";
import { Styles } from "../styles.ts";
import { toContent } from "../to-content.ts";
import { findAll } from "../xml.ts";
import { linesOf, settingOf } from "./markup.ts";
import { Numbering } from "./numbering.ts";
import { textRules } from "./text-rules.ts";

export const readWord = partsReader("docx", async (file, parts) => {
  const top = await parts.relatedTo("");
  const [main = "word/document.xml"] = pathsOf(top, "officeDocument");
  const related = await parts.relatedTo(main);

  const styles = new Styles();
  for (const style of findAll(await parts.read(pathsOf(related, "styles")[0]), "w:style"))
    styles.add(style.attributes["w:styleId"], settingOf(style, "w:basedOn"), style);

  // A custom format of numbers is saved with a plain one to fall back on.
  const definitions = await parts.read(pathsOf(related, "numbering")[0], {
    "mc:AlternateContent": (forms) => findAll(forms, "w:numFmt").slice(-1),
  });
  const numbering = new Numbering(definitions, styles);
  // The numbers are written into the text, so anydoc must add none.
  for (const { attributes } of findAll(definitions, "w:numFmt"))
    if (attributes["w:val"] !== "none") attributes["w:val"] = "bullet";

  await parts.require(main, textRules(styles, numbering));
  for (const path of pathsOf(related, "footnotes", "endnotes")) await parts.read(path, textRules(styles, numbering));
  await amendDrawings(parts, related);

  const margins: string[][] = [];
  for (const path of pathsOf(related, "header").sort().concat(pathsOf(related, "footer").sort()))
    margins.push(linesOf(await parts.read(path, textRules(styles))));
  const comments = findAll(await parts.read(pathsOf(related, "comments")[0], textRules(styles)), "w:comment").map(
    (comment) => ({
      author: comment.attributes["w:author"] ?? "",
      text: linesOf(comment).join(" "),
    }),
  );

  return toContent(file, parts, {
    properties: await parts.read(pathsOf(top, "core-properties")[0]),
    asides: { margins: margins.flat(), comments },
    inserts: pathsOf(related, "aFChunk"),
  });
});
