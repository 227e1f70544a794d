import type { Mention } from "../mention.ts";
import { keyOf } from "../name-key.ts";
import { matchesOf, nameAt, rangeOf, textBefore } from "./found.ts";
import { urlTarget } from "./link-targets.ts";
import { pullRequest } from "./pull-requests.ts";
import { wordSet } from "./vocabulary.ts";

/** Standards, grades, forms and machines that are written like tickets. */
const NOT_PROJECTS = wordSet(`utf ucs sha md aes rsa crc hmac tls ssl http covid sars iso iec ieee ansi ecma rfc fips
  nist sp cve cwe gpl lgpl agpl bsd utc gmt gpt ipv gs sf fy sev tier level phase step top mid pre post base ak mig su
  uh ah ch dc md kc il hiv cd us sr mk`);

/** After these, even a short number is a pull request's. */
const MERGED = String.raw`\b(?:(?:[Ff]ixed|[Ll]anded|[Ss]hipped) (?:in|by)|(?:[Mm]erged|[Rr]evert(?:ed|s)?)(?: in| by)?)`;
const PATTERNS = [
  String.raw`(?<url>https?://[^\s<>"'\x60|\])]{0,2000}[^\s<>"'\x60|\]).,;:!?])`,
  String.raw`(?<![.+-])(?<address>\w[\w.+-]{0,63}@(?:[a-zA-Z\d-]{1,63}\.){1,6}[a-zA-Z]{2,24})`,
  String.raw`(?<scoped>@[a-z][\w-]{0,40}/[a-z](?:[\w.-]{0,60}\w)?)`,
  String.raw`@(?<handle>\p{L}(?:[\p{L}\p{N}._-]{0,38}[\p{L}\p{N}])?)`,
  String.raw`(?:(?:PR|[Pp]r|[Pp]ull [Rr]equest|[Mm]erge [Rr]equest)(?: ?#| |-)?|MR ?[!#])(?<pull>\d{1,7})`,
  String.raw`(?<![./-])(?<repository>(?:[\w.-]{1,40}/)?[a-z][\w-]{1,60})#(?<inRepository>[1-9]\d{0,6})(?!-|[.,]\d)`,
  String.raw`(?<![&/#])#(?<number>[1-9]\d{2,4}|(?<=\(#)\d{1,7}(?=\))|(?<=${MERGED} #)\d{1,7})(?!-|[.,]\d)`,
  String.raw`(?<![&/#])(?<channel>#[a-z\d]{0,4}[a-z](?:[a-z\d_-]{0,78}[a-z\d])?)`,
  String.raw`(?<!-)(?<project>[A-Z][A-Z\d]{1,9})-\d{1,7}(?:-\d{1,7}){0,3}(?!\.\d)`,
];
const SOURCE = `(?<![\\w@])(?:${PATTERNS.join("|")})(?!\\w)`;
const AS_WRITTEN = new RegExp(SOURCE, "gu");
const IN_ANY_CASE = new RegExp(SOURCE, "giu");

const COLOUR = /^#(?=[a-f]*\d|f{3})(?:[\da-f]{3}){1,2}$/i;
const DIRECTIVE = /^#(?:include|define|ifn?def|endif|pragma)$/;
const EVERYONE = wordSet("here channel everyone all mention mentions param returns");
const OTHER_NUMBER = /(?<![\w/-])(?:order|invoice|room|suite|form|no\.?|number|build|run|box|at|ranked|account) $/i;
const TICKET_NUMBER = /(?<![\w/-])(?:ticket|case|incident) $/i;
const NOT_REPOSITORIES = wordSet("issue bug item step line page fix fixes closes resolves see");

/** Tickets, pull requests, handles, addresses, channels, scoped packages and URLs. */
export function identifiersIn(text: string, { anyCase = false } = {}): Mention[] {
  if (!/[\d@#]|:\/\//.test(text)) return [];
  return matchesOf(text, anyCase ? IN_ANY_CASE : AS_WRITTEN).flatMap((match) => identifierOf(text, match) ?? []);
}

function identifierOf(text: string, match: RegExpExecArray): Mention | undefined {
  const {
    url,
    address,
    scoped,
    handle,
    pull,
    repository,
    inRepository = "",
    number,
    channel,
    project = "",
  } = match.groups ?? {};
  const range = rangeOf(match);
  if (url) return { ...nameAt(text, range, "Document", 1), ...urlTarget(url), role: "link" };
  if (address) return nameAt(text, range, "Person", 1, address.toLowerCase());
  if (scoped) return nameAt(text, range, "Library", 1);
  if (handle) return EVERYONE.has(handle.toLowerCase()) ? undefined : nameAt(text, range, "Person", 1);
  if (pull) return { ...nameAt(text, range, "PR", 1), ...pullRequest(pull) };
  if (number || repository) {
    const digits = number ?? inRepository;
    const before = repository ? `${repository} ` : textBefore(text, range);
    if (OTHER_NUMBER.test(before)) return undefined;
    if (TICKET_NUMBER.test(before)) return nameAt(text, range, "Ticket", 0.9, keyOf(`ticket ${digits}`));
    if (NOT_REPOSITORIES.has(repository?.toLowerCase() ?? "")) return undefined;
    return { ...nameAt(text, range, "PR", 0.9), ...pullRequest(digits, repository) };
  }
  if (channel) {
    if (COLOUR.test(channel) || DIRECTIVE.test(channel)) return undefined;
    // The channel #payments is not the team Payments.
    return nameAt(text, range, "Channel", 1, `#${keyOf(channel)}`);
  }
  return NOT_PROJECTS.has(project.toLowerCase()) ? undefined : nameAt(text, range, "Ticket", 1);
}

export function isNumbered({ type }: Pick<Mention, "type">): boolean {
  return type === "Ticket" || type === "PR";
}
