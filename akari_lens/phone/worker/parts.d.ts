// The modules that the build puts beside these, and what Python lends them.

declare module "*.mjs" {
  const create: (settings: object) => Promise<any>;
  export const loadPyodide: typeof create;
  export default create;
}

/** A NumPy array. */
interface PythonArray {
  getBuffer(type: "u8"): { data: Uint8Array; nbytes: number; shape: number[]; release(): void };
}
