// What differs from one browser to the next.

const SIDE = 16; // pixels of the test pattern
const HARMLESS = 8; // grey levels; some browsers only nudge a pixel's last bits, and a reading survives that

/** @type {boolean | undefined} */
let scrambles;

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches || isInstalledOnApple();

/** There a download opens in the app's own window, which has no way back. */
export const isInstalledOnApple = () => Object(navigator).standalone === true;

/** Whether pixels that are read back from a canvas are noise, as they are under protection from fingerprinting. */
export function scramblesCanvas() {
  if (scrambles === undefined) {
    const pattern = new ImageData(SIDE, SIDE);
    pattern.data.set(pattern.data.map((_zero, index) => (index % 4 === 3 ? 255 : (37 * index) % 256)));
    const pen = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }).getContext("2d");
    pen?.putImageData(pattern, 0, 0);
    const back = pen?.getImageData(0, 0, SIDE, SIDE).data ?? [];
    scrambles = pattern.data.some((value, index) => !(Math.abs(value - back[index]) <= HARMLESS));
  }
  return scrambles;
}
