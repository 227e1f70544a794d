import type { FloatTensor } from "./checkpoint.ts";

export interface QuantizedRows {
  rows: number;
  columns: number;
  values: Int8Array;
  scales: Float32Array;
}

/** Symmetric quantisation to ±`limit`, with a scale for each row. */
export function quantizeRows({ shape: [rows = 0, columns = 0], values }: FloatTensor, limit: number): QuantizedRows {
  const quantized = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    const end = start + columns;
    let largest = 0;
    for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(values[at] ?? 0));
    const scale = largest / limit || 1;
    scales[row] = scale;
    for (let at = start; at < end; at++) quantized[at] = Math.round((values[at] ?? 0) / scale);
  }
  return { rows, columns, values: quantized, scales };
}

export function transposedValues({ rows, columns, values }: QuantizedRows): Int8Array {
  const transposed = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      transposed[column * rows + row] = values[row * columns + column] ?? 0;
    }
  }
  return transposed;
}
