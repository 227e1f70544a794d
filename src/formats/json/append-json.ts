import type { DocumentBuilder } from "../document-builder.ts";
import type { Group, JsonNode, Scalar } from "./json-tree.ts";

/** A longer record goes on in another block, which names it again. Two such blocks fit in a chunk. */
const LONGEST_BLOCK = 300;
const LONGEST_LABEL = 80;
/** The fields that a record is known by, best first. */
const LABELS = [
  /^(?:full_?|display_?)?name$|^title$/i,
  /name$|^(?:subject|summary|label)$/i,
  /^(?:_?id|key|code|sku)$/i,
];
const ENCODED_DATA = /^(?:data:[\w/+.-]+;base64,)?[A-Za-z\d+/=]{500,}$/;

/** Writes each value after its path of keys. An object in a list is a record, whose fields stay together. */
export function appendJson(builder: DocumentBuilder, node: JsonNode, path = ""): void {
  if (!("members" in node) || isOneValue(node)) appendFields(builder, "", [fieldOf(node, path)]);
  else if (node.isList) for (const member of node.members) appendRecord(builder, member, path);
  else for (const member of node.members) appendJson(builder, member, joined(path, member.key));
}

export function appendRecord(builder: DocumentBuilder, record: JsonNode, listPath: string): void {
  const path = `${listPath}[${labelOf(record)}]`;
  if (!("members" in record) || record.isList || isOneValue(record)) appendJson(builder, record, path);
  else appendObject(builder, record, path);
}

function appendObject(builder: DocumentBuilder, record: Group, path: string): void {
  const fields: Scalar[] = [];
  const lists: [Group, string][] = [];
  const gather = (node: JsonNode, key: string): void => {
    if (!("members" in node) || isOneValue(node)) fields.push(fieldOf(node, key));
    else if (node.isList) lists.push([node, key]);
    else for (const member of node.members) gather(member, joined(key, member.key));
  };
  gather(record, "");
  appendFields(builder, path, fields);
  for (const [list, key] of lists) appendJson(builder, list, joined(path, key));
}

function appendFields(builder: DocumentBuilder, path: string, fields: Scalar[]): void {
  let content = "";
  let places: { offset: number; line: number }[] = [];
  function flush(): void {
    const start = builder.add({ kind: "item", level: 1, marker: "-" }, content);
    for (const { offset, line } of places) builder.moveTo({ line }, start + offset);
    [content, places] = ["", []];
  }

  for (const { key, text, line } of fields) {
    const field = oneLine(key ? `${key}: ${text}` : text);
    if (content && content.length + field.length > LONGEST_BLOCK) flush();
    if (content) content += "; ";
    if (places.at(-1)?.line !== line) places.push({ offset: content.length, line });
    content += content || !path ? field : `${oneLine(path)} ${field}`;
  }
  if (content) flush();
}

/** A short list of plain values reads as one, and so does an empty object. */
function isOneValue({ isList, members }: Group): boolean {
  if (!isList) return members.length === 0;
  return members.every((member) => "text" in member && member.text.length <= LONGEST_LABEL);
}

function fieldOf(node: JsonNode, key: string): Scalar {
  if ("text" in node) return { ...node, key, text: ENCODED_DATA.test(node.text) ? "(encoded data)" : node.text };
  const values = node.members.flatMap((member) => ("text" in member ? member.text : []));
  return { key, line: node.line, text: values.join(", ") || (key && "(empty)") };
}

function labelOf(record: JsonNode): string {
  const fields = "members" in record ? record.members : [];
  for (const pattern of LABELS) {
    const field = fields.find((one) => "text" in one && one.text && one.text !== "null" && pattern.test(one.key));
    if (field && "text" in field) return field.text.slice(0, LONGEST_LABEL);
  }
  return record.key;
}

function joined(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim().normalize();
}
