import { LIMITS, overLimit } from "../../limits.ts";
import { amendDrawings } from "../drawings.ts";
import { partsReader, pathsOf } from "../parts.ts";
import { noContent, toContent } from "../to-content.ts";
import { findAll, type XmlElement } from "../xml.ts";
import { slideRules, TEXT_RULES } from "./slide-rules.ts";

export const readPowerPoint = partsReader("pptx", async (file, parts) => {
  const top = await parts.relatedTo("");
  const [main = "ppt/presentation.xml"] = pathsOf(top, "officeDocument");
  const deck = await parts.require(main);
  if (deck.name !== "p:presentation") throw new Error("it has no slide list");
  const slides = findAll(deck, "p:sldId");
  if (slides.length > LIMITS.pages) throw overLimit("its number of slides is", LIMITS.pages);
  if (slides.length === 0) return noContent(file);
  const pathById = new Map((await parts.relatedTo(main)).map(({ id, path }) => [id, path]));

  const placeholdersByLayout = new Map<string, XmlElement[]>();
  async function placeholdersOf(layout = ""): Promise<XmlElement[]> {
    const known = placeholdersByLayout.get(layout);
    if (known) return known;
    const [master] = pathsOf(await parts.relatedTo(layout), "slideMaster");
    const shapes = findAll(await parts.read(layout), "p:sp").concat(findAll(await parts.read(master), "p:sp"));
    placeholdersByLayout.set(layout, shapes);
    return shapes;
  }

  for (const [at, { attributes }] of slides.entries()) {
    const path = pathById.get(attributes["r:id"] ?? "") ?? "";
    const related = await parts.relatedTo(path);
    const placeholders = await placeholdersOf(pathsOf(related, "slideLayout")[0]);
    const slide = await parts.read(path, slideRules(at + 1, placeholders));
    if (slide?.name !== "p:sld") file.leaveOut(`slide ${at + 1}`, "it is missing or damaged");
    await parts.read(pathsOf(related, "notesSlide")[0], TEXT_RULES);
    await amendDrawings(parts, related);
  }
  return toContent(file, parts, { properties: await parts.read(pathsOf(top, "core-properties")[0]) });
});
