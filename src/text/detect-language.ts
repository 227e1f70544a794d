import { ENGLISH, stopWordsOf } from "./languages.ts";

const SAMPLE_LENGTH = 1500;
const UNKNOWN_SCRIPT = "und";
// Words that other languages in Latin script do not share.
const ONLY_ENGLISH = new Set(
  "the and that with this from which you your have has what how when who should does were they their be it".split(" "),
);

/**
 * The ISO 639-1 code of the text, or undefined when it shows too little: names, figures and code look like many
 * languages to a statistical detector, so a language in Latin script must also show its function words.
 */
export async function detectLanguage(text: string): Promise<string | undefined> {
  const sample = text.slice(0, SAMPLE_LENGTH).toLowerCase();
  const latinLetters = sample.match(/\p{Script=Latin}/gu)?.length ?? 0;
  const otherLetters = sample.match(/[^\P{L}\p{Script=Latin}]/gu)?.length ?? 0;
  if (otherLetters > latinLetters / 4) {
    return (await guess(sample.replace(/\p{Script=Latin}+/gu, " "))).language || UNKNOWN_SCRIPT;
  }

  const words = sample.match(/[\p{L}\p{M}]+/gu) ?? [];
  const english = words.filter((word) => ONLY_ENGLISH.has(word)).length;
  if (english > 0 && english >= words.length * 0.07) return ENGLISH;
  if (words.length < 3) return undefined;

  const guessed = await guess(sample);
  if (!guessed.language || !guessed.isReliable()) return undefined;
  if (guessed.language === ENGLISH) return ENGLISH;
  const stopWords = stopWordsOf(guessed.language);
  if (stopWords.size === 0) return words.length >= 20 && english === 0 ? guessed.language : undefined;
  const own = words.filter((word) => word.length > 1 && stopWords.has(word) && !stopWordsOf(ENGLISH).has(word));
  const isShown = new Set(own).size >= 2 && own.length >= words.length * 0.04 && own.length > english * 2;
  return isShown ? guessed.language : undefined;
}

// Loading the detector takes 150 ms, and most English text never needs it.
async function guess(sample: string) {
  const { eld } = await import("eld/extrasmall");
  return eld.detect(sample);
}
