// The modules that the build puts beside these, and what Python lends them.

declare module "*.mjs" {
  const create: any;
  export const loadPyodide: typeof create;
  export const init: typeof create;
  export default create;
}

/** A NumPy array. */
interface PythonArray {
  getBuffer(type: "u8"): { data: Uint8Array; nbytes: number; shape: number[]; release(): void };
}
