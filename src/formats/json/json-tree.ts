import jsonc from "jsonc-parser";
import { Problem } from "../../errors.ts";
import { overLimit } from "../limits.ts";

const DEEPEST_NESTING = 200;
/** Python writes these for numbers. The parser passes over them, and then misses a value. */
const NO_NUMBER = /^(?:NaN|-?Infinity)$/;

/** A value as it is written, so that a long number keeps its digits. */
export interface Scalar {
  key: string;
  line: number;
  text: string;
}

/** An object, or a list whose members' keys are their positions from 1. */
export interface Group {
  key: string;
  line: number;
  isList: boolean;
  members: JsonNode[];
}

export type JsonNode = Scalar | Group;

/** Accepts comments, trailing commas and `NaN`. Undefined if there is no value at all. */
export function jsonTreeOf(json: string, firstLine = 1): JsonNode | undefined {
  const top: Group = { key: "", line: firstLine, isList: false, members: [] };
  const open = [top];
  let property = "";
  let noNumberEnd: number | undefined;

  function add(line: number, content: Pick<Scalar, "text"> | Pick<Group, "isList" | "members">): JsonNode {
    const { isList, members } = open.at(-1) ?? top;
    const node = { key: isList ? String(members.length + 1) : property, line: firstLine + line, ...content };
    members.push(node);
    return node;
  }
  const begin = (isList: boolean) => (_offset: number, _length: number, line: number) => {
    const group = add(line, { isList, members: [] });
    if ("members" in group && open.push(group) > DEEPEST_NESTING + 1)
      throw overLimit("its nesting is", `${DEEPEST_NESTING} levels`);
  };

  const visitor: jsonc.JSONVisitor = {
    onObjectBegin: begin(false),
    onArrayBegin: begin(true),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty: (name) => {
      property = name;
    },
    onLiteralValue: (value: unknown, offset, length, line) =>
      add(line, { text: typeof value === "string" ? value : json.slice(offset, offset + length) }),
    onError: (code, offset, length, line, column) => {
      const [name, token] = [jsonc.printParseErrorCode(code), json.slice(offset, offset + length)];
      if (name === "ValueExpected" && noNumberEnd && !json.slice(noNumberEnd, offset).trim()) return;
      if (
        name === "InvalidSymbol" &&
        NO_NUMBER.test(token === "-" ? json.slice(offset, offset + "-Infinity".length) : token)
      ) {
        if (token !== "-") add(line, { text: json[offset - 1] === "-" ? `-${token}` : token });
        noNumberEnd = offset + length;
        return;
      }
      const cause = name.replace(/\B[A-Z]/g, " $&").toLowerCase();
      throw new Problem("invalid", `it is not valid JSON: ${cause} on line ${firstLine + line}, column ${column + 1}`);
    },
  };
  jsonc.visit(json, visitor, { allowTrailingComma: true, allowEmptyContent: true });
  return top.members[0];
}
