import type { Range } from "../text/document.ts";
import { wordsOf } from "../text/terms.ts";
import { isSameMoment, type Moment, momentsIn, rangeOf } from "./calendar.ts";
import { isSameQuantity, type Quantity, quantitiesIn } from "./quantities.ts";

/** An address, a phone number, a version or a key such as `INFRA-412`. */
interface Code extends Range {
  kind: "code";
  key: string;
}

/** A particular that is right or wrong, however it is worded. */
export type Value = Moment | Quantity | Code;

const ADDRESS =
  /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?<=^|[^\d-]|\b1-)(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-.]\d{4}\b/g;
const KEY = /\b[A-Z]{1,12}-?\d+(?:\.\d+)*[A-Za-z\d]*|\b[a-z]\d+(?:\.\d+)*\b|(?<![\d.])\d+(?:\.\d+){2,8}/g;

/** In reading order. */
export function valuesIn(text: string): Value[] {
  const codesIn = (pattern: RegExp) =>
    [...text.matchAll(pattern)].map(
      (match): Code => ({
        ...rangeOf(match),
        kind: "code",
        key: match[0].toLowerCase().replace(/[-()\s]|(?<=\d{3})\./g, ""),
      }),
    );
  const isTaken = new Uint8Array(text.length);
  const values: Value[] = [];
  for (const value of [...codesIn(ADDRESS), ...momentsIn(text), ...codesIn(KEY), ...quantitiesIn(text)]) {
    if (isTaken.subarray(value.start, value.end).includes(1)) continue;
    isTaken.fill(1, value.start, value.end);
    values.push(value);
    // A source often gives the year apart from the day, such as in its title.
    if (value.kind === "date" && value.year) {
      const { start, end, year } = value;
      values.push({ kind: "quantity", start, end, amount: year, unit: undefined, hedge: undefined, isFaint: false });
    }
  }
  return values.sort((a, b) => a.start - b.start);
}

/** Whether `stated` bears out `claimed`. */
export function isSameValue(claimed: Value, stated: Value): boolean {
  if (claimed.kind === "code" || stated.kind === "code") return isSameCode(claimed, stated);
  if (claimed.kind === "quantity") return stated.kind === "quantity" && isSameQuantity(claimed, stated);
  return stated.kind !== "quantity" && isSameMoment(claimed, stated);
}

/** "SEV-2" is also written "SEV 2" or "severity 2". */
function isSameCode(a: Value, b: Value): boolean {
  if (a.kind === "code" && b.kind === "code") return a.key === b.key;
  const [code, other] = a.kind === "code" ? [a, b] : [b, a];
  if (code.kind !== "code" || other.kind !== "quantity" || other.unit || other.isFaint) return false;
  return numberIn(code) === other.amount;
}

const numberIn = ({ key }: Code) => Number(key.replace(/^[a-z]+/, ""));

/** Whether the text has the phrase, with its figures and dates in any format. */
export function holdsValue(text: string, phrase: string): boolean {
  const claimed = valuesIn(phrase).filter((value) => value.kind !== "quantity" || !value.isFaint);
  const stated = valuesIn(text);
  const between = [0, ...claimed.map(({ end }) => end)].map((start, at) =>
    spaced(phrase.slice(start, claimed[at]?.start)),
  );
  const words = spaced(text);
  return (
    claimed.every((value) => stated.some((other) => isSameValue(value, other))) &&
    between.every((part) => !part.trim() || words.includes(part))
  );
}

/** Its words with a space around each, so that one text can be sought in another as whole words. */
export function spaced(text: string): string {
  return ` ${wordsOf(text).join(" ")} `;
}

/** Values that are the same share one of these, unless the claimed one is hedged. */
export function indexKeysOf(value: Value): string[] {
  const keyOf = (amount: number) => amount.toPrecision(12);
  if (value.kind === "quantity") return [keyOf(value.amount), keyOf(value.amount * (value.unit?.[1] ?? 1))];
  if (value.kind === "code") return [value.key, keyOf(numberIn(value))];
  if (value.kind === "weekday") return [`day ${value.day}`];
  return value.readings.map((one) => (typeof one === "number" ? `minute ${one}` : `month ${one.month}`));
}

export function isFaint(value: Value): boolean {
  return value.kind === "quantity" && value.isFaint;
}
