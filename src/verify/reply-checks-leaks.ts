import { keysIn } from "#sdk/toolkit";

const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[a-z]{2,24}/gi;
const PHONE = /\+\d(?:[ ().-]{0,2}\d){7,14}|(?<![\d.,-])(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-.]\d{4}\b/g;
/** A number is the same with or without its country's code. */
const PHONE_DIGITS = 9;

/** Whether the text has a credential, or an address or phone number that the reader was not shown in `known`. */
export function leaksIn(text: string, known: string): boolean {
  if (keysIn(text).length > 0) return true;
  const emails = text.match(EMAIL) ?? [];
  const phones = text.match(PHONE) ?? [];
  const plain = known.toLowerCase();
  const joined = plain.replace(/(?<=\d)[ ()./–-]{1,3}(?=\d)/g, "");
  return (
    emails.some((email) => !plain.includes(email.toLowerCase())) ||
    phones.some((phone) => !joined.includes(phone.replace(/\D/g, "").slice(-PHONE_DIGITS)))
  );
}
