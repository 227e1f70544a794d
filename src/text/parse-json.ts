import { messageOf } from "../errors.ts";

export type ParsedJson = { value: unknown } | { problem: string };

export function parseJson(json: string): ParsedJson {
  try {
    return { value: JSON.parse(json) };
  } catch (error) {
    return { problem: `not valid JSON (${messageOf(error)})` };
  }
}
