import type { EntityType, Mention } from "../mention.ts";
import { textAfter, textBefore } from "./found.ts";
import { isOrdinaryWord, mayNamePerson, NOT_NAMES, wordSet } from "./vocabulary.ts";

function typesByWord(lists: [EntityType, string][]): Map<string, EntityType> {
  return new Map(lists.flatMap(([type, words]) => [...wordSet(words)].map((word) => [word, type])));
}

const PRODUCTS = typesByWord([
  [
    "Tool",
    `slack jira confluence github gitlab git bitbucket trello asana figma zoom gmail salesforce zendesk pagerduty
    datadog grafana prometheus sentry splunk jenkins circleci docker kubernetes terraform ansible helm postgres
    postgresql mysql sqlite redis kafka rabbitmq elasticsearch mongodb nginx okta chrome firefox linux macos android ios
    aws npm powerpoint outlook airflow python java javascript typescript golang kotlin`,
  ],
  ["Library", "react vue django flask rails lodash axios numpy pandas pytorch tensorflow openssl log4j jquery"],
  ["Organization", "google microsoft amazon ibm oracle adobe atlassian stripe twilio cloudflare"],
]);

/** The word that says what a name is: its last, or the one before "of". */
const HEADS = typesByWord([
  ["Service", "service svc api gateway worker proxy server db daemon scheduler indexer"],
  ["Library", "library lib sdk js client framework utils package crate gem"],
  ["Team", "team squad guild group chapter crew committee ops operations engineering"],
  ["Tool", "tool cli app dashboard bot console portal software"],
  [
    "Organization",
    `inc ltd llc gmbh corp corporation company agency administration department office bureau university college school
    institute foundation association society council commission party bank records studios pictures army navy services
    board union league club church museum congress senate ministry labs division`,
  ],
  [
    "Place",
    `city county province district state states kingdom republic island islands river lake mountain mountains valley
    bay street avenue road park airport station building township region ocean sea`,
  ],
  ["Document", "act policy guide handbook form playbook runbook agreement standard manual regulation order plan"],
]);

/** The word before the colon in a title such as "Customer: Acme". */
const PAGE_KINDS = typesByWord([
  ["Service", "service"],
  ["Library", "library package"],
  ["Team", "team squad"],
  ["Tool", "tool"],
  ["Organization", "account customer client vendor supplier partner company"],
]);
const CODE_STYLE = /^(?:\p{Lu}\p{Ll}+(?:\p{Lu}\p{Ll}+)+|[a-z\d]+(?:[-_][a-z\d]+)+)$/u;
/** What is said of software that is kept running. */
const OPERATED = /\b(?:on-?call|pager|SL[AO]s?|uptime|tier[ -]\d|deploy(?:s|ed)|microservice|endpoints?)\b/i;
/** "Brightwater Medical Group" has a coined name, as "Security Group" and "Kafka Working Group" have not. */
const FIRM = /^(\p{Lu}\p{Ll}+) (?:\S+ ){0,3}(?<!(?:Working|Users?|Interest|Steering|Study) )Group$/u;

const PERSON_BEFORE =
  /\b(?:(?:written|authored|reviewed|approved|reported|merged|opened|filed|directed|led|signed) by|assigned to|says|said|thanks|cc|paged|pinged|married),? $/i;
const PERSON_AFTER =
  /^ ?(?:\( ?born\b|(?:said|says|wrote|asked|replied|reviewed|approved|merged|reported|noticed|thinks|was born)\b)/;
const PLACE_BEFORE = /\b(?:(?:born|based|located|lives|office|village|town|city|died) (?:in|of)|near) $/;
const LIBRARY_BEFORE = /\b(?:bump|upgrade|pin|import)(?:ed|ned|d|s)? \x60?$/i;
const PERSONAL_NAME =
  /^\p{Lu}\p{Ll}[\p{L}\p{M}'’-]*(?: (?:(?:de|da|van|von|der|bin|al) ){0,2}(?:\p{Lu}\.|["“]?\p{Lu}['’]?\p{Lu}?\p{Ll}[\p{L}\p{M}-]*["”]?)){1,3}$/u;

export function isKnownProduct(word: string): boolean {
  return PRODUCTS.has(word.toLowerCase());
}

export function endsLikeName(lastWord: string): boolean {
  const type = HEADS.get(lastWord.toLowerCase());
  return type !== undefined && type !== "Document";
}

export function hasPersonalShape(label: string): boolean {
  return PERSONAL_NAME.test(label);
}

/** What a page's title and opening say that its subject is. */
export function typeByPage({ label, type }: Mention, title: string, opening: string): EntityType {
  const kind = title.endsWith(`: ${label}`)
    ? PAGE_KINDS.get(title.slice(0, title.indexOf(":")).toLowerCase())
    : undefined;
  const isService = (type === "Other" || type === "Code") && CODE_STYLE.test(label) && OPERATED.test(opening);
  return kind ?? (isService ? "Service" : type);
}

/** What the name itself, and the words around it in `text`, say that it is. */
export function typeByCues(text: string, mention: Mention): EntityType {
  const { label, type } = mention;
  if (type !== "Other" && type !== "Code") return type;
  const words = label.split(/[\s_.-]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
  const [first = ""] = words;
  const [before, after] = [textBefore(text, mention), textAfter(text, mention)];
  const preposition = words.findIndex((word) => word === "of" || word === "for");
  const head = words.length > 1 ? words.at(preposition > 0 ? preposition - 1 : -1) : undefined;
  const firm = FIRM.exec(label)?.[1];
  if (firm && !isOrdinaryWord(firm) && !isKnownProduct(firm)) return "Organization";
  const stated = PRODUCTS.get(mention.key) ?? HEADS.get(head ?? "") ?? (first === "team" ? "Team" : undefined);
  if (stated) return stated;
  const noun = /^\x60? (team|squad|service|library|package|tool|app)\b(?! members?| desk)/.exec(after)?.[1];
  if (noun) return HEADS.get(noun) ?? type;
  if (LIBRARY_BEFORE.test(before)) return "Library";
  if (type === "Code") return type;
  if (PRODUCTS.has(first)) return "Tool";
  if (
    (PLACE_BEFORE.test(before) && !/^[A-Z]{3,}$/.test(label)) ||
    /^(?:San|Santa|Los|Las|Lake|Mount|Fort) /.test(label)
  ) {
    return "Place";
  }
  if (/^\p{Lu}\p{Ll}+(?:\p{Lu}\p{Ll}+){2,}$/u.test(label)) return "Code";
  const isPersonal = hasPersonalShape(label);
  if ((isPersonal || /^\p{Lu}\p{Ll}+$/u.test(label)) && (PERSON_BEFORE.test(before) || PERSON_AFTER.test(after))) {
    return "Person";
  }
  const isLikely =
    isPersonal && !NOT_NAMES.has(first) && label.split(" ").every((word) => word.length < 3 || mayNamePerson(word));
  return isLikely && !/\b(?:the|an?|in|at|near) ["“]?$|["“] ?$/i.test(before) ? "Person" : type;
}
