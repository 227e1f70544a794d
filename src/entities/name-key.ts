/** Ignores case, accents and separators: `PaymentService`, `payment-service` and "payment service" share a key. */
export function keyOf(name: string): string {
  // Most names are a plain word, and need none of the rest.
  if (/^[A-Za-z\d]*$/.test(name)) return name.toLowerCase();
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/^the\s+/, "")
    .replace(
      /(?<=\d)[^\p{L}\p{N}]+(?=\d)|(?<=\p{L})(?:\+\+|#)(?![\p{L}\p{N}])|([^\p{L}\p{N}\p{M}]+?)/gu,
      (kept, gap) =>
        // "1.2" is not "12", and "C++" is not "C".
        gap ? "" : /^[+#]+$/.test(kept) ? kept : ".",
    );
}
