import { wordSet } from "../entities/extract/vocabulary.ts";
import { ENGLISH } from "../text/languages.ts";
import { stemFor } from "../text/stem.ts";

const stemSet = (words: string) => new Set([...wordSet(words)].map(stemFor(ENGLISH)));

/** Words about the answer and its sources, and those that join or soften statements. */
const FRAMING = stemSet(`according additionally also although answer appear article based briefly conclusion context
  data describe despite detail document either etc example excerpt finally following furthermore generally given here
  highlight however include indicate information instance just least likely meanwhile mention moreover note objective
  other overall overview particularly passage please point provided question regarding said say seem specifically state
  structured such suggest summarize summary sure text therefore thus various very well while yes additional like both
  each through out up over more most many much several may might must because since yet then too`);

/** Words with which a writer reports or sums up what a source says, and which the source itself seldom uses. */
const REPORTING = stemSet(`acknowledge action after among another appreciate aspect author average before believe call
  certain claim comment complain concern consider continue criticize current determine differ disappoint discuss due during
  effect emphasize especially even excellent expect experience explain express face factor find focus found general good
  great high important impress improve incident involve issue item known lead list locate main mixed need negative occur
  opinion poor popular positive potential praise previous process quality rate receive recent recommend remain report
  reputation result reveal review show significant situation specific step still suitable term type way worth customer
  user people person individual someone make take get give go use do come offer option variety range available`);

const NEGATORS: Record<string, RegExp> = {
  en: /^(?:no|not|never|cannot|none|neither|nor|nobody|nothing|without|\p{L}+n't)$/u,
  de: /^(?:nicht|nichts|kein\p{L}*|nie|niemals|niemand|ohne|weder)$/u,
  es: /^(?:no|nunca|jamás|ning[uú]n\p{L}?|nadie|nada|sin|ni)$/u,
  fr: /^(?:ne|n'\p{L}+|pas|jamais|aucune?|rien|sans|ni)$/u,
  it: /^(?:non|mai|nessun\p{L}?|niente|senza)$/u,
  nl: /^(?:niet|geen|nooit|niemand|niets|zonder)$/u,
  pt: /^(?:não|nunca|nenhuma?|ninguém|nada|sem|nem)$/u,
};

export function isFramingWord(word: string): boolean {
  return FRAMING.has(stemFor(ENGLISH)(word));
}

export function isReportingWord(word: string): boolean {
  return REPORTING.has(stemFor(ENGLISH)(word));
}

export function knowsNegatorsOf(language: string): boolean {
  return language in NEGATORS;
}

export function isNegator(word: string, language: string): boolean {
  return NEGATORS[language]?.test(word) ?? false;
}
