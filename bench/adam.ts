export interface Parameter {
  value: number;
  gradient: number;
  mean: number;
  square: number;
}

export const newParameter = (value = 0): Parameter => ({ value, gradient: 0, mean: 0, square: 0 });

/** One step of Adam. */
export function descend(parameters: Parameter[], rate: number): void {
  for (const parameter of parameters) {
    parameter.mean = 0.9 * parameter.mean + 0.1 * parameter.gradient;
    parameter.square = 0.99 * parameter.square + 0.01 * parameter.gradient ** 2;
    parameter.value -= (rate * parameter.mean) / (Math.sqrt(parameter.square) + 1e-8);
  }
}
