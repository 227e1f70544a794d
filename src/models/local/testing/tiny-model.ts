const HIDDEN = 16;
const POSITIONS = 64;
const WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "a", "red", "green", "blue", "cat", "dog"];

export type ModelFiles = Record<string, Buffer>;

/** The files of a one-layer BERT model with arbitrary weights, which differ from seed to seed. */
export function tinyModel(
  seed = 1,
  config: { id2label?: object; [setting: string]: unknown } = {},
): ModelFiles & { "model.safetensors": Buffer } {
  const settings = {
    model_type: "bert",
    architectures: ["BertModel"],
    hidden_size: HIDDEN,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    max_position_embeddings: POSITIONS,
    ...config,
  };
  return {
    "config.json": Buffer.from(JSON.stringify(settings)),
    "vocab.txt": Buffer.from(WORDS.join("\n")),
    "model.safetensors": safetensors(tensorShapes(Object.keys(config.id2label ?? {}).length), seed),
  };
}

function tensorShapes(tags: number): Map<string, number[]> {
  const shapes = new Map([
    ["embeddings.word_embeddings.weight", [WORDS.length, HIDDEN]],
    ["embeddings.position_embeddings.weight", [POSITIONS, HIDDEN]],
    ["embeddings.token_type_embeddings.weight", [2, HIDDEN]],
  ]);
  const inLayer = (name: string): string => `encoder.layer.0.${name}`;
  const attention = ["self.query", "self.key", "self.value", "output.dense"].map((name) => `attention.${name}`);
  for (const name of [...attention, "intermediate.dense", "output.dense"].map(inLayer)) {
    shapes.set(`${name}.weight`, [HIDDEN, HIDDEN]).set(`${name}.bias`, [HIDDEN]);
  }
  for (const block of ["embeddings", inLayer("attention.output"), inLayer("output")]) {
    shapes.set(`${block}.LayerNorm.weight`, [HIDDEN]).set(`${block}.LayerNorm.bias`, [HIDDEN]);
  }
  if (tags > 0) shapes.set("classifier.weight", [tags, HIDDEN]).set("classifier.bias", [tags]);
  return shapes;
}

function safetensors(shapes: Map<string, number[]>, seed: number): Buffer {
  const entries: Record<string, object> = {};
  let bytes = 0;
  for (const [name, shape] of shapes) {
    const end = bytes + shape.reduce((size, side) => size * side, Float32Array.BYTES_PER_ELEMENT);
    entries[name] = { dtype: "F32", shape, data_offsets: [bytes, end] };
    bytes = end;
  }
  const header = Buffer.from(JSON.stringify(entries));
  const length = BigUint64Array.of(BigInt(header.length));
  const values = new Float32Array(new ArrayBuffer(bytes)).map((_, index) => Math.sin(seed + index * index));
  return Buffer.concat([Buffer.from(length.buffer), header, Buffer.from(values.buffer)]);
}
