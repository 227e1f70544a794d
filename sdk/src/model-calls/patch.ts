/** Both builds of this package must recognise each other's wrappers. */
const ORIGINAL = Symbol.for("tracepilot.original");

type Method = (...parameters: never[]) => unknown;

/** A function that is already one of our wrappers is unwrapped first, so that wrapping twice records once. */
export function wrapOnce<Original extends Method>(method: Original, wrap: (original: Original) => Original): Original {
  const original = (method as { [ORIGINAL]?: Original })[ORIGINAL] ?? method;
  return Object.assign(wrap(original), { [ORIGINAL]: original });
}

/** Replaces a method on this one object. Its class is left alone. */
export function patchMethod<Name extends string, Target extends Record<Name, Method>>(
  target: Target,
  name: Name,
  wrap: (original: Target[Name]) => Target[Name],
): void {
  Object.defineProperty(target, name, { value: wrapOnce(target[name], wrap), configurable: true, writable: true });
}
