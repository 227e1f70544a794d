export const MASKED = "[masked]";

const SECRET_NAMES =
  "(?:password|passwd|passphrase|secret|authorization|cookie|credential|(?:api|access|private|secret)[-_]?key)s?" +
  "|(?:access|refresh|auth|api|id|session|bearer|bot)[-_]?token";
/** A page cursor is no credential, and neither is a model's token, which is short. */
const TOKEN_NAMES = "(?<!(?:page|next|continuation|progress)[-_]?)token";
const SECRET_NAME = new RegExp(`(?:${SECRET_NAMES})$`, "i");
const TOKEN_NAME = new RegExp(`${TOKEN_NAMES}$`, "i");
const SHORTEST_TOKEN = 16;
export const SECRET_HEADER = /^(?:(?:proxy-)?authorization|(?:set-)?cookie|(?:[\w-]+-)?api-key|x-[\w-]*token)$/i;

const PREFIXED_KEYS = [
  /(?:sk-|gsk_|xai-|glpat-|github_pat_|gh[pousr]_|[sr]k_(?:live|test)_|xox[abprs]-|ya29\.|ATATT)[\w-]{16,}/,
  /(?:AIza|hf_|npm_|tpw?_)(?=[\w-]{0,40}[A-Z])[\w-]{30,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
];

const NAMED = String.raw`(?:${SECRET_NAMES}|${TOKEN_NAMES}(?=[\\"' :=]{1,8}[\w.~+/-]{${SHORTEST_TOKEN}}))`;
const IS = String.raw`${NAMED}\\?["']? ?[:=] ?`;
const BARE = String.raw`[^\s"'\\&,;()[\]{}<>]+`;
const TYPE_NAME = String.raw`(?:str|string|number|int|bool|boolean|null|none|undefined|true|false)\b`;

/**
 * The first group is kept. No pattern takes in a closing quote, so JSON held in a string stays valid, and none can
 * backtrack far.
 */
const KEY_PATTERNS = [
  new RegExp(String.raw`(^|[^\w-]|\\[nrt])(?:${PREFIXED_KEYS.map(({ source }) => source).join("|")})`, "g"),
  /(\bBearer )(?=[\w.~+/-]{0,64}[\d=])[\w.~+/=-]{12,}/gi,
  // Base64 has no dash, and "the basic 12-month-plan" is prose.
  /(\bBasic )(?=[a-z+/]{0,64}[\d=])[a-z\d+/=]{12,}/gi,
  /(:\/\/[^\s/:@"]{0,200}:)[^\s/@"\\]{1,200}(?=@)/g,
  /()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:-?[\w\s+/=\\:,])*(?:-----END [A-Z ]{0,20}KEY-----)?/g,
];
/** Also whatever follows a name such as "password", which in prose is often no secret. */
const PATTERNS = [
  ...KEY_PATTERNS,
  /(authorization: [a-z]+ |cookie: (?=[\w.-]{1,99}=))[^\r\n"'\\]+/gi,
  // In double quotes, in escaped ones, in single ones, after "=", and alone after ":" as in a header or YAML.
  new RegExp(String.raw`(${IS}")(?![,:}\]])(?:\\.|[^"\\\n]){1,2000}`, "gi"),
  new RegExp(String.raw`(${IS}\\")[^"\\\n]+`, "gi"),
  new RegExp(String.raw`(${IS}')[^'"\\\n]+`, "gi"),
  new RegExp(`((?:${NAMED}|[?&]key|[?&_]token)=)(?!=)${BARE}`, "gi"),
  new RegExp(String.raw`(${NAMED}(?::| =) )(?!${TYPE_NAME})${BARE}(?= ?(?:$|[\r\n"'\\,;}]))`, "gi"),
];
/** Most text has none of these, and one scan shows that. */
const HINT = /[=_]|:[/ "'\\]|-[\w-]{8}|[Bb]earer |[Bb]asic |A[IKST][zIA]|eyJ|ya29|KEY-/;
/** Every hint has one of these, and a scan for single characters is quicker still. */
const HINT_CHARACTER = /[-=_:\dAJ]/;

export function mayHoldCredential(text: string): boolean {
  return text.length >= 9 && HINT_CHARACTER.test(text) && HINT.test(text);
}

export function maskCredentials(text: string): string {
  if (!mayHoldCredential(text)) return text;
  return PATTERNS.reduce((masked, pattern) => masked.replace(pattern, `$1${MASKED}`), text);
}

/** Where the text has a credential that its form alone gives away, in order and without overlaps. */
export function keysIn(text: string): { start: number; end: number }[] {
  const found = KEY_PATTERNS.flatMap((pattern) => [...text.matchAll(pattern)])
    .map(({ 0: whole, 1: kept = "", index }) => ({ start: index + kept.length, end: index + whole.length }))
    .filter(({ start, end }) => text.slice(start, end) !== MASKED)
    .sort((a, b) => a.start - b.start);
  const keys: typeof found = [];
  for (const key of found) {
    const last = keys.at(-1);
    if (last && key.start <= last.end) last.end = Math.max(last.end, key.end);
    else keys.push(key);
  }
  return keys;
}

/** Like `maskCredentials`, for text that people read. */
export function maskKeys(text: string): string {
  const keys = keysIn(text);
  return [0, ...keys.map(({ end }) => end)].map((start, at) => text.slice(start, keys[at]?.start)).join(MASKED);
}

/** The length from which text under each key is a credential. Keys repeat, and this lookup is on every span's path. */
const secretLengths = new Map<string, number>();

export function isCredential(key: string, value: string | number): boolean {
  let shortest = secretLengths.get(key);
  if (shortest === undefined) {
    shortest = SECRET_NAME.test(key) ? 1 : TOKEN_NAME.test(key) ? SHORTEST_TOKEN : Number.POSITIVE_INFINITY;
    if (secretLengths.size > 5000) secretLengths.clear();
    if (key.length < 100) secretLengths.set(key, shortest);
  }
  return (typeof value === "string" ? value.length : 1) >= shortest;
}
