import { closeSync, fsyncSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import onnxProto, { type onnx as Onnx } from "onnx-proto";
import { BUILT_FILES } from "./manifest.ts";

const { onnx } = onnxProto;
const { DataType } = onnx.TensorProto;
const { AttributeType } = onnx.AttributeProto;

export const FLOAT = DataType.FLOAT;

/** Larger tensors go to a file of their own, which onnxruntime maps: only the word rows in use take memory. */
const INLINE_BYTES = 16_384;
const ALIGNMENT = 4096;
const MICROSOFT_OPERATORS = new Set(["DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu"]);

/** The name of a tensor in the graph. The empty name skips an optional input. */
export type Value = string;
type Attributes = Record<string, number | number[] | { float: number }>;
type Data = Float32Array | Int8Array | Int32Array | BigInt64Array;

/** Writes an ONNX model into a folder, node by node. */
export class OnnxGraph {
  readonly #folder: string;
  readonly #weightsFile: number;
  readonly #nodes: Onnx.INodeProto[] = [];
  readonly #constants: Onnx.ITensorProto[] = [];
  readonly #inputs: Onnx.IValueInfoProto[] = [];
  #weightsBytes = 0;

  constructor(folder: string) {
    this.#folder = folder;
    this.#weightsFile = openSync(join(folder, BUILT_FILES.weights), "w");
  }

  /** An input of one integer a token, shaped [1, tokens]. */
  tokenInput(name: string): Value {
    const shape = { dim: [{ dimValue: 1 }, { dimParam: "tokens" }] };
    this.#inputs.push({ name, type: { tensorType: { elemType: DataType.INT32, shape } } });
    return name;
  }

  constant(data: Data, dims: number[] = [data.length]): Value {
    const name = `constant${this.#constants.length}`;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const storage = bytes.length > INLINE_BYTES ? this.#storeOutside(bytes) : { rawData: bytes };
    this.#constants.push({ name, dims, dataType: dataTypeOf(data), ...storage });
    return name;
  }

  /** Shapes, axes and bounds are 64-bit in ONNX. */
  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  apply(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    const output = `${operator}${this.#nodes.length}`;
    this.#addNode(operator, inputs, [output], attributes);
    return output;
  }

  splitInThree(input: Value): [Value, Value, Value] {
    const name = `Split${this.#nodes.length}`;
    const parts: [Value, Value, Value] = [`${name}a`, `${name}b`, `${name}c`];
    this.#addNode("Split", [input], parts, { axis: -1 });
    return parts;
  }

  /** Ends the graph with one float output, named `output`. */
  save(result: Value): void {
    this.#addNode("Identity", [result], ["output"], {});
    const model = onnx.ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: "", version: 17 },
        { domain: "com.microsoft", version: 1 },
      ],
      graph: {
        name: "model",
        node: this.#nodes,
        initializer: this.#constants,
        input: this.#inputs,
        output: [{ name: "output", type: { tensorType: { elemType: FLOAT } } }],
      },
    });
    fsyncSync(this.#weightsFile);
    closeSync(this.#weightsFile);
    writeFileSync(join(this.#folder, BUILT_FILES.graph), model.finish(), { flush: true });
  }

  #addNode(opType: string, input: Value[], output: Value[], attributes: Attributes): void {
    const domain = MICROSOFT_OPERATORS.has(opType) ? "com.microsoft" : "";
    const attribute = Object.entries(attributes).map(([name, value]): Onnx.IAttributeProto => {
      if (typeof value === "number") return { name, type: AttributeType.INT, i: value };
      if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
      return { name, type: AttributeType.FLOAT, f: value.float };
    });
    this.#nodes.push({ opType, domain, input, output, attribute });
  }

  #storeOutside(bytes: Uint8Array): Onnx.ITensorProto {
    const offset = Math.ceil(this.#weightsBytes / ALIGNMENT) * ALIGNMENT;
    writeFileSync(this.#weightsFile, new Uint8Array(offset - this.#weightsBytes));
    writeFileSync(this.#weightsFile, bytes);
    this.#weightsBytes = offset + bytes.length;
    return {
      dataLocation: onnx.TensorProto.DataLocation.EXTERNAL,
      externalData: [
        { key: "location", value: BUILT_FILES.weights },
        { key: "offset", value: String(offset) },
        { key: "length", value: String(bytes.length) },
      ],
    };
  }
}

function dataTypeOf(data: Data): number {
  if (data instanceof Float32Array) return DataType.FLOAT;
  if (data instanceof Int8Array) return DataType.INT8;
  return data instanceof Int32Array ? DataType.INT32 : DataType.INT64;
}
