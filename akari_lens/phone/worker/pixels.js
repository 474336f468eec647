// Moves pixels between the browser, which has red, green, blue and alpha, and NumPy arrays, which begin with blue.

const BAND = 128; // rows at a time, so that a photo is not held once more in full
const JPEG_QUALITY = 0.92;

// Upright, as its EXIF says; or null, if this browser cannot decode it.
export function decode(blob, toShow) {
  return createImageBitmap(blob, { colorSpaceConversion: toShow ? "default" : "none" }).catch(() => null);
}

// Fills an array of three or four channels. Into three it stops at the first see-through pixel, and says false.
export function copyBitmap(bitmap, reduction, array) {
  return withArray(array, (pixels, [height, width, channels]) => {
    const pen = new OffscreenCanvas(width, BAND).getContext("2d", { willReadFrequently: true });
    pen.globalCompositeOperation = "copy";
    pen.imageSmoothingQuality = "high";
    for (let top = 0; top < height; top += BAND) {
      const rows = Math.min(BAND, height - top);
      pen.drawImage(bitmap, 0, top * reduction, width * reduction, rows * reduction, 0, 0, width, rows);
      const band = pen.getImageData(0, 0, width, rows).data;
      const isOpaque = copyBand(band, pixels.subarray(top * width * channels), channels);
      band.buffer.transfer?.(0); // frees it now, rather than at the next collection
      if (!isOpaque && channels === 3) return false;
    }
    return true;
  });
}

export function copyFrame(frame, array) {
  withArray(array, (pixels) => copyBand(frame.data, pixels, 3));
}

export function encode(array, type) {
  const canvas = withArray(array, (pixels, [height, width]) => {
    const pen = new OffscreenCanvas(width, height).getContext("2d", { alpha: false, willReadFrequently: true });
    const band = pen.createImageData(width, BAND);
    for (let top = 0; top < height; top += BAND) {
      fillBand(band.data, pixels.subarray(top * width * 3, (top + BAND) * width * 3));
      pen.putImageData(band, 0, top);
    }
    return pen.canvas;
  });
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}

export function lettering(text, size) {
  const canvas = new OffscreenCanvas(Math.ceil(1.2 * size * (text.length + 1)), Math.ceil(2 * size));
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.font = `bold ${size}px sans-serif`;
  pen.fillText(text, size / 2, 1.4 * size);
  return pen.getImageData(0, 0, canvas.width, canvas.height);
}

function withArray(array, use) {
  const buffer = array.getBuffer("u8");
  try {
    return use(buffer.data, buffer.shape);
  } finally {
    buffer.release();
  }
}

// Says whether the band was opaque.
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

function fillBand(band, pixels) {
  for (let from = 0, to = 0; from < pixels.length; from += 3, to += 4) {
    band[to] = pixels[from + 2];
    band[to + 1] = pixels[from + 1];
    band[to + 2] = pixels[from];
    band[to + 3] = 255;
  }
}
