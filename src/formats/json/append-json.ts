import { formatRow } from "../../text/table.ts";
import type { DocumentBuilder } from "../document-builder.ts";
import type { Group, JsonNode, Scalar } from "./json-tree.ts";

const LONGEST_LABEL = 80;
/** Past these a row would not fit in a chunk with its header, or be mostly gaps. */
const TABLE = { columns: 30, meanRowLength: 500, leastFilled: 0.5 };
/** The fields that a record is known by, best first. */
const LABELS = [
  /^(?:full_?|display_?)?name$|^title$/i,
  /name$|^(?:subject|summary|label)$/i,
  /^(?:_?id|key|code|sku)$/i,
];
const ENCODED_DATA = /^(?:data:[\w/+.-]+;base64,)?[A-Za-z\d+/=]{500,}$/;

/** An object in a list: its values by key path, and the lists inside it. */
interface FlatRecord {
  node: JsonNode;
  fields: Map<string, string>;
  lists: [key: string, list: Group][];
}

/** Writes each value after its path of keys, and like records as a table. */
export function appendJson(builder: DocumentBuilder, node: JsonNode, path = ""): void {
  if ("text" in node || isOneValue(node)) {
    const text = textOf(node);
    if (!path && !text) return;
    builder.moveTo({ line: node.line });
    builder.add({ kind: "item", level: 1, marker: "-" }, path ? `${oneLine(path)}: ${text || "(empty)"}` : text);
  } else if (node.isList) appendList(builder, node.members, path);
  else for (const member of node.members) appendJson(builder, member, joined(path, member.key));
}

export function appendList(builder: DocumentBuilder, members: JsonNode[], path: string): void {
  const pathOf = (member: JsonNode) => `${path}[${labelOf(member)}]`;
  const records =
    members.length > 1 && members.every((one) => "members" in one && !one.isList) ? members.map(flat) : [];
  const columns = columnsOf(records);
  if (!columns) {
    for (const member of members) appendJson(builder, member, pathOf(member));
    return;
  }
  // The header is repeated in every chunk, so it is where the list's path can stand.
  const header = columns.map((column, at) => oneLine(at === 0 && path ? `${path}[].${column}` : column));
  builder.moveTo({ line: members[0]?.line });
  builder.add({ kind: "header" }, formatRow(header));
  for (const { node, fields } of records) {
    builder.moveTo({ line: node.line });
    builder.add({ kind: "row" }, formatRow(columns.map((column) => fields.get(column) ?? "")));
  }
  for (const { node, lists } of records)
    for (const [key, list] of lists) appendList(builder, list.members, joined(pathOf(node), key));
}

/** Undefined when the records make no good table. */
function columnsOf(records: FlatRecord[]): string[] | undefined {
  const columns = new Set<string>();
  let [cells, length] = [0, 0];
  for (const { fields } of records) {
    cells += fields.size;
    for (const [key, text] of fields) {
      columns.add(key);
      length += text.length;
    }
  }
  const fits = columns.size > 0 && columns.size <= TABLE.columns && length <= TABLE.meanRowLength * records.length;
  return fits && cells >= TABLE.leastFilled * columns.size * records.length ? [...columns] : undefined;
}

function flat(record: JsonNode): FlatRecord {
  const { fields, lists }: Omit<FlatRecord, "node"> = { fields: new Map(), lists: [] };
  function gather(node: JsonNode, key: string): void {
    if ("text" in node || isOneValue(node)) {
      const earlier = fields.get(key);
      if (node !== record) fields.set(key, earlier ? `${earlier}, ${textOf(node)}` : textOf(node));
    } else if (node.isList) lists.push([key, node]);
    else for (const member of node.members) gather(member, joined(key, member.key));
  }
  gather(record, "");
  return { node: record, fields, lists };
}

/** A list of short values reads as one, and so does an empty object. */
function isOneValue({ isList, members }: Group): boolean {
  if (!isList) return members.length === 0;
  return members.every((member) => "text" in member && member.text.length <= LONGEST_LABEL);
}

function textOf(node: JsonNode): string {
  if ("members" in node) return node.members.map(textOf).join(", ");
  return ENCODED_DATA.test(node.text) ? "(encoded data)" : oneLine(node.text);
}

function labelOf(record: JsonNode): string {
  const fields = "members" in record ? record.members.filter((one): one is Scalar => "text" in one) : [];
  for (const pattern of LABELS) {
    const field = fields.find(({ key, text }) => pattern.test(key) && text.trim() && text !== "null");
    if (field) return textOf(field).slice(0, LONGEST_LABEL);
  }
  return record.key;
}

function joined(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}

function oneLine(text: string): string {
  return text
    .replace(/[\s\0]+/g, " ")
    .trim()
    .normalize();
}
