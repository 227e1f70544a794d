import { Problem } from "../../errors.ts";
import { encrypted } from "../reader.ts";
import type { Attachment, Mail } from "./mail.ts";

/** The object identifier 1.2.840.113549.1.7.2, with which signed data opens. */
const SIGNED_DATA = Buffer.from("06092a864886f70d010702", "hex");

/** Throws if the body is inside a wrapper of S/MIME, PGP or Microsoft's rights management. */
export function refuseSealed({ text = "", html = "", attachments }: Mail): void {
  const envelope = text.trim() || html.trim() ? undefined : attachments.find(isEnvelope);
  if (envelope && Buffer.from(envelope.bytes().subarray(0, 32)).includes(SIGNED_DATA))
    throw new Problem("invalid", "its text is wrapped in an S/MIME signature; forward it, and save that copy");
  const isProtected = attachments.some(({ mediaType }) => /pgp-encrypted|x-microsoft-rpmsg-message/.test(mediaType));
  if (envelope || isProtected || text.trimStart().startsWith("-----BEGIN PGP MESSAGE-----")) throw encrypted();
}

function isEnvelope({ mediaType, name }: Attachment): boolean {
  return mediaType.endsWith("pkcs7-mime") || name === "smime.p7m";
}
