import stopword from "stopword";

export const ENGLISH = "en";

// Question words matter here: they are rare in documents, so BM25 would take them for the topic.
const ENGLISH_STOP_WORDS = `a about am an and any are as at be been being but by can could did do does doing for from
  had has have having he her him his how i if in into is it its me my of on or our shall she should so some than that
  the their them then there these they this those to us was we were what when where which who whom whose why will with
  would you your s t d ll m re ve don doesn didn isn aren`.split(/\s+/);

/** English words that say how something is asked, and not what about. */
export const ASKING_WORDS = new Set("many much long often get need tell please work".split(" "));

/** By ISO 639-1 code: the Snowball stemmer's name, and the stop words. */
const LANGUAGES: Record<string, { stemmer?: string; stopWords?: string[] }> = {
  ar: { stemmer: "arabic", stopWords: stopword.ara },
  bg: { stopWords: stopword.bul },
  ca: { stemmer: "catalan", stopWords: stopword.cat },
  cs: { stemmer: "czech", stopWords: stopword.ces },
  da: { stemmer: "danish", stopWords: stopword.dan },
  de: { stemmer: "german", stopWords: stopword.deu },
  el: { stopWords: stopword.ell },
  en: { stemmer: "english", stopWords: ENGLISH_STOP_WORDS },
  es: { stemmer: "spanish", stopWords: stopword.spa },
  et: { stopWords: stopword.est },
  eu: { stemmer: "basque", stopWords: stopword.eus },
  fa: { stopWords: stopword.fas },
  fi: { stemmer: "finnish", stopWords: stopword.fin },
  fr: { stemmer: "french", stopWords: stopword.fra },
  he: { stopWords: stopword.heb },
  hi: { stopWords: stopword.hin },
  hr: { stopWords: stopword.hrv },
  hu: { stemmer: "hungarian", stopWords: stopword.hun },
  hy: { stemmer: "armenian", stopWords: stopword.hye },
  it: { stemmer: "italian", stopWords: stopword.ita },
  lt: { stopWords: stopword.lit },
  lv: { stopWords: stopword.lav },
  ms: { stopWords: [...stopword.msa, ...stopword.ind] },
  nl: { stemmer: "dutch", stopWords: stopword.nld },
  no: { stemmer: "norwegian", stopWords: stopword.nob },
  pl: { stopWords: stopword.pol },
  pt: { stemmer: "portuguese", stopWords: [...stopword.por, ...stopword.porBr] },
  ro: { stemmer: "romanian", stopWords: stopword.ron },
  ru: { stemmer: "russian", stopWords: stopword.rus },
  sk: { stopWords: stopword.slk },
  sl: { stemmer: "slovene", stopWords: stopword.slv },
  sv: { stemmer: "swedish", stopWords: stopword.swe },
  ta: { stemmer: "tamil" },
  th: { stopWords: stopword.tha },
  tl: { stopWords: stopword.tgl },
  tr: { stemmer: "turkish", stopWords: stopword.tur },
  uk: { stopWords: stopword.ukr },
  vi: { stopWords: stopword.vie },
  zh: { stopWords: stopword.zho },
};

const STOP_WORDS = new Map(Object.entries(LANGUAGES).map(([code, { stopWords }]) => [code, new Set(stopWords)]));

export function stopWordsOf(language: string): ReadonlySet<string> {
  return STOP_WORDS.get(language) ?? new Set();
}

export function stemmerNameOf(language: string): string | undefined {
  return LANGUAGES[language]?.stemmer;
}
