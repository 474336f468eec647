// Moves pixels between the browser, which has red, green, blue and alpha, and NumPy arrays, which begin with blue.

const BAND = 128; // rows at a time, so that a photo is not held once more in full
const JPEG_QUALITY = 0.92;
const NOWHERE = new MessageChannel(); // what is sent to a closed port is freed at once
NOWHERE.port2.close();

/** Upright, as its EXIF says; or null, if this browser cannot decode it. @param {Blob} blob @param {boolean} inSrgb */
export function decode(blob, inSrgb) {
  return createImageBitmap(blob, { colorSpaceConversion: inSrgb ? "default" : "none" }).catch(() => null);
}

/** @param {Blob} jpeg @param {number} filler */
export function withEnding(jpeg, filler) {
  return new Blob([jpeg, new Uint8Array(64).fill(filler), Uint8Array.of(0xff, 0xd9)]);
}

/**
 * Fills an array of three or four channels. Into three it stops at the first see-through pixel, and says false.
 * @param {ImageBitmap} bitmap @param {number} reduction @param {PythonArray} array
 */
export function copyBitmap(bitmap, reduction, array) {
  return withArray(array, (pixels, [height, width, channels]) => {
    const pen = penFor(width, BAND);
    pen.globalCompositeOperation = "copy";
    pen.imageSmoothingQuality = "high";
    let goesOn = true;
    for (let top = 0; top < height && goesOn; top += BAND) {
      const rows = Math.min(BAND, height - top);
      pen.drawImage(bitmap, 0, top * reduction, width * reduction, rows * reduction, 0, 0, width, rows);
      const band = pen.getImageData(0, 0, width, rows).data;
      goesOn = copyBand(band, pixels.subarray(top * width * channels), channels) || channels === 4;
      release(band);
    }
    release(pen.canvas);
    return goesOn;
  });
}

/** @param {ImageData} frame @param {PythonArray} array */
export function copyFrame(frame, array) {
  withArray(array, (pixels) => copyBand(frame.data, pixels, 3));
  release(frame.data);
}

/** @param {PythonArray} array @param {string} type */
export async function encode(array, type) {
  const canvas = withArray(array, (pixels, [height, width]) => {
    const pen = penFor(width, height);
    const band = pen.createImageData(width, BAND);
    for (let top = 0; top < height; top += BAND) {
      fillBand(band.data, pixels.subarray(top * width * 3, (top + BAND) * width * 3));
      pen.putImageData(band, 0, top);
    }
    return pen.canvas;
  });
  const blob = await canvas.convertToBlob({ type, quality: JPEG_QUALITY });
  release(canvas);
  return blob;
}

/** @param {PythonArray} bytes @param {string} type */
export function blobOf(bytes, type) {
  return withArray(bytes, (data) => new Blob([data.slice()], { type }));
}

/** @param {string} text @param {number} size */
export function lettering(text, size) {
  const pen = penFor(Math.ceil(1.2 * size * (text.length + 1)), Math.ceil(2 * size));
  pen.font = `bold ${size}px sans-serif`;
  pen.fillText(text, size / 2, 1.4 * size);
  return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
}

/** @param {number} width @param {number} height */
function penFor(width, height) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (pen);
}

/**
 * Frees it now. A worker that is busy in WebAssembly seldom collects its garbage.
 * @param {OffscreenCanvas | ArrayBuffer | ArrayBufferView} pixels
 */
export function release(pixels) {
  if (pixels instanceof OffscreenCanvas) pixels.width = 0;
  else NOWHERE.port1.postMessage(null, [ArrayBuffer.isView(pixels) ? pixels.buffer : pixels]);
}

/** @template T @param {PythonArray} array @param {(bytes: Uint8Array, shape: number[]) => T} use */
function withArray(array, use) {
  const buffer = array.getBuffer("u8");
  try {
    return use(buffer.data, buffer.shape);
  } finally {
    buffer.release();
  }
}

/** Says whether the band was opaque. @param {Uint8ClampedArray} band @param {Uint8Array} pixels @param {number} channels */
function copyBand(band, pixels, channels) {
  let alpha = 255;
  for (let from = 0, to = 0; from < band.length; from += 4, to += channels) {
    pixels[to] = band[from + 2];
    pixels[to + 1] = band[from + 1];
    pixels[to + 2] = band[from];
    if (channels === 4) pixels[to + 3] = band[from + 3];
    alpha &= band[from + 3];
  }
  return alpha === 255;
}

/** @param {Uint8ClampedArray} band @param {Uint8Array} pixels */
function fillBand(band, pixels) {
  for (let from = 0, to = 0; from < pixels.length; from += 3, to += 4) {
    band[to] = pixels[from + 2];
    band[to + 1] = pixels[from + 1];
    band[to + 2] = pixels[from];
    band[to + 3] = 255;
  }
}
