// One frame of the camera, small and grey, for the tracker to sample.

/** @typedef {{ grey: Uint8Array, width: number, height: number, scale: number }} Level */

export class Frame {
  /** @type {Level[]} each half the size of the one before, made when first wanted */
  #levels;

  /**
   * @param {Pick<ImageData, "data" | "width" | "height">} image
   * @param {number} scale its pixels to one of the camera's
   * @param {number} time in milliseconds
   */
  constructor({ data, width, height }, scale, time) {
    const grey = new Uint8Array(width * height);
    for (let i = 0; i < grey.length; i++) grey[i] = (data[4 * i] + 2 * data[4 * i + 1] + data[4 * i + 2]) >> 2;
    this.#levels = [{ grey, width, height, scale }];
    this.time = time;
    this.width = width / scale;
    this.height = height / scale;
  }

  /**
   * The smallest level that has a pixel for every sample.
   * @param {number} spacing of the samples, in the camera's pixels
   */
  levelFor(spacing) {
    let index = 0;
    while (this.#levels[index].scale * spacing >= 2 && this.#levels[index].width >= 8) {
      this.#levels[index + 1] ??= halved(this.#levels[index]);
      index++;
    }
    return this.#levels[index];
  }

  /** @param {Frame} other */
  isSameAs(other) {
    const [ours, theirs] = [this, other].map((frame) => frame.#levels[0].grey);
    return ours.every((value, index) => value === theirs[index]);
  }

  /**
   * How much the picture has changed since another frame, as a share of its contrast.
   * @param {Frame} other
   */
  changeSince(other) {
    const [now, before] = [this, other].map((frame) => frame.levelFor(frame.width / 64).grey);
    const mean = now.reduce((sum, value) => sum + value, 0) / now.length;
    const contrast = now.reduce((sum, value) => sum + Math.abs(value - mean), 0);
    const change = now.reduce((sum, value, i) => sum + Math.abs(value - (before[i] ?? 0)), 0);
    return change / (contrast + now.length);
  }
}

/**
 * The grey at a point of the camera's frame. Beyond the frame, that of its edge.
 * @param {Level} level
 * @param {number} frameX
 * @param {number} frameY
 */
export function greyAt({ grey, width, height, scale }, frameX, frameY) {
  const x = Math.min(Math.max((frameX + 0.5) * scale - 0.5, 0), width - 1.001);
  const y = Math.min(Math.max((frameY + 0.5) * scale - 0.5, 0), height - 1.001);
  const [left, top] = [x | 0, y | 0];
  const at = top * width + left;
  const upper = grey[at] + (grey[at + 1] - grey[at]) * (x - left);
  const lower = grey[at + width] + (grey[at + width + 1] - grey[at + width]) * (x - left);
  return upper + (lower - upper) * (y - top);
}

/** @param {Level} large */
function halved(large) {
  const [width, height] = [large.width >> 1, large.height >> 1];
  const grey = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const upper = 2 * (y * large.width + x);
      const lower = upper + large.width;
      grey[y * width + x] =
        (large.grey[upper] + large.grey[upper + 1] + large.grey[lower] + large.grey[lower + 1]) >> 2;
    }
  }
  return { grey, width, height, scale: large.scale / 2 };
}
