import type { CellObject } from "@e965/xlsx";
import { format, getFormatDateInfo, isDateFormat } from "numfmt";

const SHORT_DATE = "yyyy-mm-dd";
/** Excel shows its built-in short dates in the order of the reader's country, which the file does not know. */
const UNAMBIGUOUS: Record<string, string> = { "m/d/yy": SHORT_DATE, "m/d/yy h:mm": `${SHORT_DATE} hh:mm` };
const DAYS_FROM_1900_TO_1904 = 1462;
/** From here on "General" would drop the cents of an amount, and then the last digits of an id. */
const LARGE = 1e8;

/** Gives a function that shows a number as Excel does. SheetJS's own fails on `dd.mm.yyyy`, and rounds 1.005 down. */
export function numberFormatter(startsIn1904: boolean): (value: number, cell: CellObject) => string {
  const formatters = new Map<string, (value: number) => string>([["General", general]]);
  return (value, { z: named, w: shown }) => {
    // SheetJS names no pattern for the first cell in a format that is built in and depends on the country.
    const pattern = named ?? (/^\d+\/\d+\/\d\d$/.test(shown ?? "") ? "m/d/yy" : undefined);
    if (typeof pattern !== "string") return shown ?? general(value);
    const formatter = formatters.get(pattern) ?? formatterOf(UNAMBIGUOUS[pattern] ?? pattern, startsIn1904);
    formatters.set(pattern, formatter);
    return formatter(value);
  };
}

function formatterOf(pattern: string, startsIn1904: boolean): (value: number) => string {
  if (/^(?:general|@)$/i.test(pattern)) return general;
  const isDate = isDateFormat(pattern);
  const { year, month, day } = getFormatDateInfo(pattern);
  const shift = startsIn1904 && (year || month || day) ? DAYS_FROM_1900_TO_1904 : 0;
  // In Excel a pattern's country chooses the names of months, and not the decimal mark.
  const neutral = isDate ? pattern : pattern.replace(/(\[\$[^\]-]*)-[^\]]*\]/g, "$1]");
  return (value) => format(neutral, value + shift, { throws: false, invalid: general(value) });
}

function general(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  return String(Number(value.toPrecision(Math.abs(value) < LARGE ? 10 : 15)));
}
