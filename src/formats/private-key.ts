import { LeftOut } from "./reader.ts";

/** The opening line must be followed by the key itself, so that a manual may show the form. In JSON a break is `\n`. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----.{0,200}?[A-Za-z\d+/]{60}|^PuTTY-User-Key-File-\d:|AGE-SECRET-KEY-1[A-Z\d]{58}/s;

export function withoutPrivateKey(text: string): string {
  if (PRIVATE_KEY.test(text)) throw new LeftOut("it holds a private key");
  return text;
}
