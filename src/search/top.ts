/** The positions of the highest scores above `floor`, best first. Up to `limit` more that tie at the cut are kept. */
export function topPositions(scores: Float32Array, limit: number, floor: number): number[] {
  let kept: number[] = [];
  let bar = floor;
  const scoreAt = (position: number) => scores[position] ?? floor;
  const trim = () => {
    kept.sort((a, b) => scoreAt(b) - scoreAt(a));
    const last = kept[limit - 1];
    if (last === undefined) return;
    bar = scoreAt(last);
    kept = kept.filter((position, rank) => rank < limit || (rank < 2 * limit && scoreAt(position) === bar));
  };
  for (let position = 0; position < scores.length; position++) {
    const score = scoreAt(position);
    if (score > floor && score >= bar && kept.push(position) >= 4 * limit) trim();
  }
  trim();
  return kept;
}
