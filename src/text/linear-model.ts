export type Features = Record<string, number>;

export function weightedSum(features: Features, weights: Features): number {
  return Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * (features[name] ?? 0), 0);
}

/** A logistic regression. */
export function chanceOf(features: Features, weights: Features): number {
  return 1 / (1 + Math.exp(-weightedSum(features, weights)));
}
