import type { Attributes } from "./html-style.ts";
import type { PagePart } from "./page-parts.ts";

/** With more text outside links than this, a part says something of its own, whatever it is called. */
const MOST_PROSE = 600;
const MOST_CONSENT_PROSE = 2500;

/** Matches whole words of an id or class, once `siteNav`, `site_nav` and `site-nav` are all spelt `site-nav`. */
const named = (words: string) => new RegExp(`(?:^|[ -])(?:${words.trim().split(/\s+/).join("|")})(?:[ -]|$)`);
const WAYFINDING = named(`breadcrumbs? toc table-of-contents navbox catlinks pagination pager prev-next post-navigation
  sharing share-buttons social-share related-posts navheader navfooter edit-this-page`);
const MENU = named("nav navbar navigation menu sidebar sphinxsidebar topbar toolbar");
const HEADER = /(?:^| )(?:(?:site|page|main|global|top)-)?(?:header|masthead)(?: |$)/;
const FOOTER = /(?:^| )(?:(?:site|page|main|global)-)?(?:footer|colophon)(?: |$)/;
const CONSENT = named(`cookies?-?(banner|bar|notice|consent|popup|law|message|modal|dialog) cookiebot onetrust cc-window
  (consent|gdpr)-(banner|bar|popup|modal|dialog)`);
/** MediaWiki's, SharePoint's and other generators' own names for their controls. */
const CONTROL = named(`mw-editsection mw-jump-link printfooter site-sub skip-link skip-to-content skip-nav
  suite-bar s4-ribbonrow ms-hidden ms-accessible ms-turn-on-acc copy-button copybtn`);

export function isNavigation(tag: string, { role }: Attributes): boolean {
  return tag === "nav" || role === "navigation";
}

/** The parts of a whole page that belong to its site: menus, headers, footers, banners. When in doubt, a part stays. */
export function furnitureOf(parts: PagePart[]): Set<number> {
  const total = (field: "prose" | "linked" | "titles") =>
    parts.reduce((sum, part) => sum + (part.isTop ? part[field] : 0), 0);
  const [prose, linked, titles] = [total("prose"), total("linked"), total("titles")];
  const hasMain = parts.some((part) => part.isMain && part.prose > 0);
  const isMenu = ({ tag, attributes, names, linked }: PagePart) =>
    isNavigation(tag, attributes) || (linked > 0 && MENU.test(names));
  const isSite = hasMain || parts.some(isMenu);
  const kindOf = ({ tag, names }: PagePart) => `${tag} ${names}`;
  const outerParts = Map.groupBy(
    parts.filter((part) => !part.isInContent),
    kindOf,
  );

  function isFurniture(part: PagePart): boolean {
    const { tag, attributes, names } = part;
    const { role = "" } = attributes;
    if (part.holdsMain || tag === "html" || tag === "body") return false;
    const isLinks = part.linked > part.prose;
    const isBrief = part.prose <= MOST_PROSE;
    if (isNavigation(tag, attributes)) return isLinks || isBrief;
    if (isInPageLink(part) || (CONTROL.test(names) && isBrief)) return true;
    // Without these a sentence would have holes.
    if (tag === "a" || tag === "span") return false;
    if (CONSENT.test(names) && part.prose <= MOST_CONSENT_PROSE)
      return part.buttons > 0 || (!part.isInContent && (hasMain || (part.linked > 0 && part.headings === 0)));
    const isAllThereIs = !hasMain && part.prose + part.linked > 0.9 * (prose + linked);
    if (!isBrief || isAllThereIs) return false;
    if (WAYFINDING.test(names) && (isLinks || (names.includes("breadcrumb") && part.headings === 0))) return true;
    if (part.isInContent || (part.titles > 0 && part.titles === titles)) return false;
    // A site has one header and one footer. Those that recur belong to posts, messages or cards.
    const isEdge = tag === "header" || tag === "footer" || HEADER.test(names) || FOOTER.test(names);
    if (isEdge && (outerParts.get(kindOf(part))?.length ?? 0) > 1) return false;
    if (isLinks && (hasMain || tag === "aside" || tag === "header" || MENU.test(names))) return true;
    if (part.prose > prose / 2) return false;
    if (/^(banner|contentinfo|search|menubar)$/.test(role)) return true;
    if (tag === "footer" || FOOTER.test(names)) return isSite || isLinks;
    if (tag === "header" || HEADER.test(names)) return isLinks || (part.linked > 0 && isSite);
    return hasMain && (tag === "aside" || role === "complementary" || role === "dialog" || MENU.test(names));
  }

  return new Set(parts.filter(isFurniture).map((part) => part.ordinal));
}

/** A skip link, or the ¶ beside a heading. */
function isInPageLink({ tag, attributes, opening }: PagePart): boolean {
  if (tag !== "a" || !attributes.href?.includes("#")) return false;
  return /^(?:[¶#🔗\p{Cf}\p{Co}]+|(?:skip|jump) to (?:the )?(?:main|content|nav|search|footer).*|back to top)$/iu.test(
    opening.trim(),
  );
}
