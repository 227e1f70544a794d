import type { Attributes } from "./html-style.ts";

const FILE_NAME = /\.(?:png|jpe?g|gif|svg|webp|bmp|tiff?)$|^https?:|^(?:screen ?shot|img|dsc|pasted image)[ _-]?\d/i;
const PLACEHOLDER = /^(?:alt(?: text)?|image|img|picture|photo|graphic|figure|screenshot|untitled|spacer)?[\s_\d-]*$/i;
const DECORATION = /^(?:prev|previous|next|home)$|(?:^|\s)(?:logo|icon|avatar|badge|banner)$/i;

/** A picture's alternative text, if it says something. */
export function altTextOf({ alt = "", role, "aria-hidden": isHidden }: Attributes): string | undefined {
  const text = alt.trim();
  if (!text || role === "presentation" || isHidden === "true") return undefined;
  return [FILE_NAME, PLACEHOLDER, DECORATION].some((pattern) => pattern.test(text)) ? undefined : text;
}
