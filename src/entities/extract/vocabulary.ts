import { dictionary } from "../../text/dictionary.ts";
import { ENGLISH, stopWordsOf } from "../../text/languages.ts";

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const isEverydayWord = dictionary([10, 20]);
const isRarerWord = dictionary([35, 40]);

export const isRareWord = dictionary([50]);

const OFFICE_WORDS =
  wordSet(`intro docs doc dev retros online offline upload uploads onboarding offboarding onboard login logout signup workflow workflows webhook webhooks
  runbook runbooks playbook playbooks postmortem postmortems rollback rollout hotfix backend frontend config repo repos
  changelog timeline roadmap standup retro kickoff telework teleworking timesheet timesheets timecard username app apps
  admin admins assignee metadata dataset codebase refactor refactored backfill failover timeout timeouts uptime wifi
  webinar webinars cybersecurity usability checkin responder responders prioritization lol yep nope okay hmm`);

/** Whether English has the word without a capital. A compound is ordinary when all its parts are. */
export function isOrdinaryWord(word: string): boolean {
  return word
    .toLowerCase()
    .replace(/n['’]t$|['’](?:s|ll|re|ve|d|m)$/, "")
    .split("-")
    .every(
      (part) =>
        isEverydayWord(part) ||
        isRarerWord(part) ||
        OFFICE_WORDS.has(part) ||
        PREFIXES.has(part) ||
        stopWordsOf(ENGLISH).has(part),
    );
}

/** Given names and surnames that the dictionary has as words. */
const ALSO_NAMES = wordSet(`john jack mark bill bob rob tom ben max ray frank grace rose amber dawn ruby jade holly lily
  ivy iris hazel victor martin peter nick mike matt drew chuck carol sue pat dean glen guy harry jay jean joy ken maria
  robin sally sandy terry will smith brown white green black gray young king hall hill wood lee park baker carter cook
  cooper fisher fox hunter miller mason parker porter potter price reed ross stone turner walker ward west bell long`);

export function mayNamePerson(word: string): boolean {
  return ALSO_NAMES.has(word.toLowerCase()) || (word !== "&" && !isOrdinaryWord(word));
}

export const PREFIXES = wordSet("anti co cross de e ex inter mid multi non post pre re self semi sub un");

/** Words that open a sentence and are no part of the name after them. */
export const OPENERS = wordSet(`according after against all along also although among another around because before
  besides between both despite during each either even every except following however just later like many meanwhile
  most neither no nor not now once only other our per several since still such though through throughout thus today more
  under unless unlike until upon via while within without yesterday yes yet here please thanks thank hi hello hey dear
  cc add ask assign bump call cancel check choose click complete contact create disable email enable enter fill find fix
  fixes follow get give go install invite join keep learn let make meet merge message move notify open page ping read
  remove replace request revert review run see select send set sign start submit switch tell try update upgrade use
  view visit watch closes resolves`);

export const HONORIFICS = wordSet("mr mrs ms mx dr prof professor sir dame president senator governor secretary judge");

/** In "Leader of the Labour Party", what follows is a name too. */
export const OFFICES = wordSet(`president minister leader director governor mayor secretary chairman chair head chief
  member king queen prince princess emperor empress duke duchess earl count countess bishop archbishop senator
  administrator commissioner`);

export const CALENDAR = wordSet(`january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mondays
  tuesdays wednesdays thursdays fridays saturdays sundays mon tue tues wed thu thurs fri`);

/** Written with capitals, and yet no particular thing when alone. */
export const NOT_NAMES =
  wordSet(`american british english french german italian spanish finnish polish danish norwegian mexican brazilian portuguese argentine korean canadian australian indian
  russian japanese chinese irish scottish swedish dutch european federal internet web am pm a.m. p.m. utc gmt et est edt
  pt pst pdt ct cst cet id ids ok faq pdf url api ui ux pr ci cpu gpu ram mb gb kb tb ms tv dvd cd it fyi asap eta tbd
  lgtm ptal wip tl dr dm ps na q1 q2 q3 q4 p0 p1 p2 p3 p4 http https html css json csv xml yaml sql dns tls ssl ip db
  os pc qa q&a bc ad ce bce ii iii iv jr jr. sr mr mrs inc ltd llc ceo cto cfo vp fy poc sla slo ttl oom sev utf latin sha ssh sso vpn mfa 2fa otp hr cv
  cli sdk ide gui jwt usb wi todo pii no yes n/a cdn sms saas pin`);
