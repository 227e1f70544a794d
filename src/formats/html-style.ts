export type Attributes = Record<string, string | undefined>;

const BOLD = /(?<![\w-])font-weight\s*:\s*(bold|[6-9]00)/i;
const ANY_WEIGHT = /(?<![\w-])font-weight\s*:/i;

/** A click reveals a tab or an accordion's panel, and a browser's search what is hidden "until-found". */
export function isHidden({ hidden, style = "", role }: Attributes): boolean {
  if (role === "tabpanel" || role === "region") return false;
  return (hidden !== undefined && hidden.toLowerCase() !== "until-found") || /(^|;)\s*display\s*:\s*none/i.test(style);
}

/** Google Docs and Excel export bold text as a class, such as `.c3{font-weight:700}`. */
export function boldClassesOf(styleSheet: string): string[] {
  return styleSheet.split("}").flatMap((rule) => {
    const [selectors = "", declarations = ""] = rule.split("{");
    return BOLD.test(declarations) ? (selectors.match(/(?<=\.)[\w-]+(?=\s*(,|$))/g) ?? []) : [];
  });
}

/** Undefined when the element inherits its weight. */
export function isBold(name: string, attributes: Attributes, boldClasses: Set<string>): boolean | undefined {
  const { style = "", class: classes = "" } = attributes;
  if (ANY_WEIGHT.test(style)) return BOLD.test(style);
  return /^(b|strong|th|h[1-6])$/.test(name) || classes.split(/\s+/).some((one) => boldClasses.has(one)) || undefined;
}
