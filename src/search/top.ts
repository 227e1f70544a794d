/** Ties go by content, so that order does not depend on when a chunk was added. */
export function byContent(a: { passageHash: string } | undefined, b: { passageHash: string } | undefined): number {
  const [first, second] = [a?.passageHash ?? "", b?.passageHash ?? ""];
  return first < second ? -1 : Number(first > second);
}

/** The positions of the highest scores above `floor`, best first. */
export function topPositions(
  scores: Float32Array,
  limit: number,
  floor: number,
  chunks: readonly ({ passageHash: string } | undefined)[],
): number[] {
  const kept: number[] = [];
  let bar = floor;
  const scoreAt = (position: number) => scores[position] ?? floor;
  const trim = () => {
    kept.sort((a, b) => scoreAt(b) - scoreAt(a) || byContent(chunks[a], chunks[b])).splice(limit);
    if (kept.length === limit) bar = scoreAt(kept.at(-1) ?? -1);
  };
  for (let position = 0; position < scores.length; position++) {
    const score = scoreAt(position);
    if (score > floor && score >= bar && kept.push(position) >= 4 * limit) trim();
  }
  trim();
  return kept;
}
