import { join, little } from "./image-files.js";

/** NumPy's file of an array of this shape, slowest axis first. */
export function npyFile(shape: number[], values: Uint16Array | Float64Array) {
  const type = values instanceof Float64Array ? "<f8" : "<u2";
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }\n`;
  return join([0x93], "NUMPY", [1, 0], little(header.length, 2), header, new Uint8Array(values.buffer));
}
