const ROMAN = { M: 1000, CM: 900, D: 500, CD: 400, C: 100, XC: 90, L: 50, XL: 40, X: 10, IX: 9, V: 5, IV: 4, I: 1 };
const LARGEST_IN_LETTERS = 3999;

/** A list's number as it is shown. `format` is Word's name for it, or anydoc's. */
export function numeral(number: number, format: string): string {
  if (format === "decimalZero") return `${number}`.padStart(2, "0");
  if (!/^(lower|upper)/.test(format) || number < 1 || number > LARGEST_IN_LETTERS) return `${number}`;
  const capitals = format.endsWith("Roman") ? roman(number) : letters(number);
  return format.startsWith("lower") ? capitals.toLowerCase() : capitals;
}

function roman(number: number): string {
  const [digits, value = 0] = Object.entries(ROMAN).find(([, value]) => value <= number) ?? [];
  return digits ? digits + roman(number - value) : "";
}

/** After Z come AA and BB. */
function letters(number: number): string {
  return String.fromCharCode(65 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
}
