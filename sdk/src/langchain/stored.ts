import { type Fields, fieldsOf, listOf } from "../values/loose.ts";
import { convertInstances, isCommand, isMessage, isPlain } from "./shapes.ts";

const CLASS = "tracepilot.class";

/** Builds an instance of the named class from its fields. */
export type Revive = (className: string, fields: Fields) => unknown;

/** A reply as plain data, with the class names of its messages, commands and documents. */
export function toStored(value: unknown): unknown {
  return convertInstances(value, (instance) => {
    const className = classNameOf(instance);
    if (!className) return instance.lg_name === "Send" ? { ...instance } : undefined;
    const fields = Object.entries(instance).filter(([key]) => !/^l[cg]_/.test(key));
    return { ...Object.fromEntries(fields), [CLASS]: className };
  });
}

function classNameOf(instance: Fields): string | undefined {
  if (isMessage(instance)) return String(listOf(instance.lc_id).at(-1));
  if (isCommand(instance)) return "Command";
  return typeof instance.pageContent === "string" ? "Document" : undefined;
}

export function fromStored(value: unknown, revive: Revive): unknown {
  if (Array.isArray(value)) return value.map((item) => fromStored(item, revive));
  if (typeof value !== "object" || value === null || !isPlain(value)) return value;
  const { [CLASS]: className, ...stored } = fieldsOf(value);
  const fields = Object.fromEntries(Object.entries(stored).map(([key, item]) => [key, fromStored(item, revive)]));
  return typeof className === "string" ? revive(className, fields) : fields;
}
