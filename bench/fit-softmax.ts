import { sum } from "../src/evaluate/metrics.ts";
import type { Features } from "../src/text/linear-model.ts";
import { descend, newParameter } from "./adam.ts";

const STEPS = 600;
const LEARNING_RATE = 0.05;
const RIDGE = 0.1;
const FOLDS = 5;

/** One choice among options, any number of which may be right. A yes-or-no is a choice against an empty option. */
export interface Choice {
  options: { features: Features; isRight: boolean }[];
  weight: number;
}

/** The weights under which a softmax gives the right options the most probability. Adam, on scaled features. */
export function fitSoftmax(choices: Choice[], names: string[]): Features {
  const solvable = choices.filter(({ options }) => options.some((option) => option.isRight));
  const all = solvable.flatMap(({ options }) => options);
  const parameters = names.map((name) => {
    const scale = Math.sqrt(sum(all.map(({ features }) => (features[name] ?? 0) ** 2)) / all.length) || 1;
    return { name, scale, ...newParameter() };
  });
  const scaled = solvable.map(({ options, weight }) => ({
    weight,
    rows: options.map(({ features, isRight }) => ({
      isRight,
      values: parameters.map(({ name, scale }) => (features[name] ?? 0) / scale),
    })),
  }));

  for (let step = 0; step < STEPS; step++) {
    for (const parameter of parameters) parameter.gradient = RIDGE * parameter.value;
    for (const { rows, weight } of scaled) {
      const odds = rows.map(({ values }) =>
        Math.exp(sum(parameters.map(({ value }, at) => value * (values[at] ?? 0)))),
      );
      const [total, right] = [sum(odds), sum(odds.filter((_, at) => rows[at]?.isRight))];
      for (const [row, { values, isRight }] of rows.entries()) {
        const error = weight * (odds[row] ?? 0) * (1 / total - (isRight ? 1 / right : 0));
        for (const [at, parameter] of parameters.entries()) parameter.gradient += error * (values[at] ?? 0);
      }
    }
    descend(parameters, LEARNING_RATE);
  }
  return Object.fromEntries(parameters.map(({ name, value, scale }) => [name, Number((value / scale).toFixed(3))]));
}

/** A logistic regression. An example without features teaches nothing. */
export function fitLogistic(examples: { features: Features | undefined; isTrue: boolean; weight: number }[]): Features {
  const choices = examples.flatMap(({ features, isTrue, weight }) =>
    features
      ? {
          weight,
          options: [
            { features, isRight: isTrue },
            { features: {}, isRight: !isTrue },
          ],
        }
      : [],
  );
  return fitSoftmax(choices, [...new Set(examples.flatMap(({ features = {} }) => Object.keys(features)))]);
}

/** Applies to each example a model that was fitted without its group. */
export function crossValidate<Example extends { group: number }, Model, Result>(
  examples: Example[],
  fit: (examples: Example[]) => Model,
  apply: (example: Example, model: Model) => Result,
): Result[] {
  return Array.from({ length: FOLDS }, (_, fold) => {
    const model = fit(examples.filter(({ group }) => group % FOLDS !== fold));
    return examples.filter(({ group }) => group % FOLDS === fold).map((example) => apply(example, model));
  }).flat();
}
