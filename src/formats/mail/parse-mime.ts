import { isAscii, isUtf8 } from "node:buffer";
import PostalMime, { type Address } from "postal-mime";
import { z } from "zod";
import { decode } from "../decode.ts";
import type { Mail, Person } from "./mail.ts";

const MAIL_HEADERS = /^(from|to|subject|date|message-id|received|mime-version|content-type)$/;

/** The parser's tree of parts, which alone has an attachment's charset. It is not in the library's public types. */
const part = z.object({
  content: z.unknown(),
  contentType: z.object({ parsed: z.object({ params: z.object({ charset: z.string().optional() }) }) }),
  get childNodes() {
    return z.array(part);
  },
});

export async function parseMime(bytes: Uint8Array): Promise<Mail> {
  // A forwarded message is read like any other, and the parser would print its Bcc.
  const parser = new PostalMime({ forceRfc822Attachments: true });
  const email = await parser.parse(relabelled(asSent(bytes)));
  if (!email.headers.some(({ key }) => MAIL_HEADERS.test(key))) throw new Error("it has none of a mail's headers");
  const charsets = new Map<unknown, string | undefined>();
  const parts = "root" in parser ? [part.safeParse(parser.root).data] : [];
  for (const node of parts) {
    charsets.set(node?.content, node?.contentType.parsed.params.charset);
    for (const child of node?.childNodes ?? []) parts.push(child);
  }
  return {
    subject: email.subject,
    from: peopleOf(email.from && [email.from]),
    to: peopleOf(email.to),
    cc: peopleOf(email.cc),
    date: email.headers.find(({ key }) => key === "date")?.value,
    html: email.html,
    text: email.text,
    attachments: email.attachments.map(({ filename, mimeType, content, disposition, related }) => ({
      name: filename ?? undefined,
      mediaType: mimeType,
      charset: charsets.get(content),
      isInline: Boolean(related) || disposition === "inline",
      bytes: () => (typeof content === "string" ? Buffer.from(content) : new Uint8Array(content)),
    })),
  };
}

/** An editor or a script may have saved the whole message in UTF-16, with a byte-order mark, or below an empty line. */
function asSent(bytes: Uint8Array): Uint8Array {
  const saved = bytes.subarray(0, 4).includes(0) ? Buffer.from(decode(bytes)) : bytes;
  return saved.subarray(saved.findIndex((byte) => byte > 0x20 && byte < 0x80));
}

/** Scripts send UTF-8 under the default label, which the parser takes for Windows-1252. */
function relabelled(bytes: Uint8Array): Uint8Array {
  if (isAscii(bytes) || !isUtf8(bytes)) return bytes;
  const label = /^(content-type: *text\/\w+;\s*charset=)"?us-ascii"?/gim;
  return Buffer.from(Buffer.from(bytes).toString().replace(label, "$1utf-8"));
}

function peopleOf(addresses: Address[] = []): Person[] {
  return addresses.flatMap((address) => address.group ?? address);
}
