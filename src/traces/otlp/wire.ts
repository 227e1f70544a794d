import protobuf from "protobufjs";
import { MOST_OBJECTS, tooManyObjects } from "./limits.ts";

const LENGTH_DELIMITED = 2;

/** The fields of OTLP that are read or written, under their numbers. A decoder skips the rest. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resource_spans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scope_spans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { repeated Span spans = 2; }
  message Span {
    bytes trace_id = 1; bytes span_id = 2; bytes parent_span_id = 4; string name = 5;
    fixed64 start_time_unix_nano = 7; fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9; repeated Event events = 11; SpanStatus status = 15;
  }
  message Event { fixed64 time_unix_nano = 1; string name = 2; repeated KeyValue attributes = 3; }
  message SpanStatus { string message = 2; int32 code = 3; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
      Values array_value = 5; KeyValues kvlist_value = 6; bytes bytes_value = 7;
    }
  }
  message Values { repeated AnyValue values = 1; }
  message KeyValues { repeated KeyValue values = 1; }

  message Response { PartialSuccess partial_success = 1; }
  message PartialSuccess { int64 rejected_spans = 1; string error_message = 2; }
  message Status { string message = 2; }
`);

/** To the shape of OTLP's JSON, except that ids stay bytes. */
export function decodeRequest(bytes: Uint8Array): unknown {
  const type = root.lookupType("Request");
  if (messagesIn(type, protobuf.Reader.create(bytes), bytes.length) > MOST_OBJECTS) throw tooManyObjects();
  return type.toObject(type.decode(bytes), { longs: String });
}

/** Counts the nested messages without building any. */
function messagesIn(type: protobuf.Type, reader: protobuf.Reader, end: number): number {
  let count = 1;
  while (reader.pos < end) {
    const tag = reader.uint32();
    const nested = type.fieldsById[tag >>> 3]?.resolve().resolvedType;
    if (nested instanceof protobuf.Type && (tag & 7) === LENGTH_DELIMITED)
      count += messagesIn(nested, reader, reader.uint32() + reader.pos);
    else reader.skipType(tag & 7);
  }
  return count;
}

export function encodeReply(message: "Response" | "Status", fields: object): Uint8Array<ArrayBuffer> {
  const type = root.lookupType(message);
  return new Uint8Array(type.encode(type.fromObject(fields)).finish());
}
