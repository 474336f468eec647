// The engine's large files are published as .xz. The offline copy holds them unpacked, under the same names.

// A browser compiles WebAssembly as it comes, and keeps the result, only under this media type. It does the packs no harm.
const UNPACKED = "application/wasm";

/** @param {Response} reply */
export const isUnpacked = (reply) => reply.headers.get("Content-Type") === UNPACKED;

/** Rejects if the file is damaged. @param {ArrayBuffer} bytes */
export async function unpacked(bytes) {
  const { XzReadableStream } = (await import("./xz.mjs")).default;
  const whole = await new Response(new XzReadableStream(new Blob([bytes]).stream())).blob();
  return new Response(whole, { headers: { "Content-Type": UNPACKED } });
}
