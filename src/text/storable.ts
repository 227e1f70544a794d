/** PostgreSQL refuses NUL, and UTF-8 cannot hold half a surrogate pair. The length stays the same. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", " ");
}
