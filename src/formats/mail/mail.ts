export interface Person {
  name?: string;
  address?: string;
}

export interface Attachment {
  name?: string;
  mediaType: string;
  charset?: string;
  /** Shown in the body, as a logo or a pasted screenshot is. */
  isInline: boolean;
  bytes(): Uint8Array;
}

/** A message, whichever way it was saved. It has no Bcc, which those who may read the mail were not meant to see. */
export interface Mail {
  subject?: string;
  from: Person[];
  to: Person[];
  cc: Person[];
  /** As RFC 5322 writes it. */
  date?: string;
  /** Further lines for the head, such as a meeting's time and place. */
  details?: Record<string, string | undefined>;
  html?: string;
  text?: string;
  attachments: Attachment[];
}
