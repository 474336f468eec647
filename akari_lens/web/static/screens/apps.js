// The apps whose tiles the player has taught, to see and to forget.

/** @import { TaughtApp } from "../types.js" */
import { tileFace } from "../board/painting.js";
import { button, fill, h, iconButton } from "../dom.js";
import { _ } from "../language.js";
import { showDialog } from "../navigation.js";
import { inflated } from "../packing.js";
import * as apps from "../storage/apps.js";

const TILE_SIDE = 32; // pixels, as in vision/legend.py

/** It shows once there is an app. */
export function taughtAppsButton() {
  const link = button(_("Apps that you taught"), () => showApps().then(update), { class: "bare link", hidden: true });
  const update = async () => link.toggleAttribute("hidden", !(await apps.list()).length);
  update();
  return link;
}

async function showApps() {
  const rows = await Promise.all((await apps.list()).map(row));
  await showDialog(_("Apps that you taught"), () => [
    h("p", { class: "quiet" }, _("Their pictures are read with these tiles, which are kept on this device.")),
    h("ul", { class: "apps" }, ...rows),
  ]);
}

/** A forgotten app keeps its row, so that a second tap cannot meet another. @param {TaughtApp} app */
async function row(app) {
  const name = String(app.name);
  const tiles = await tilesOf(app).catch(() => [h("p", { class: "quiet" }, _("It is damaged, and is not used."))]);
  const element = h("li");
  const bin = iconButton("delete", _("Forget {name}", { name }), async () => {
    await apps.forget(app.key);
    fill(element, h("p", { class: "quiet" }, _("The app was forgotten.")), undo);
    undo.focus();
  });
  const undo = button(_("Undo"), async () => {
    await apps.save(app);
    show();
    bin.focus();
  });
  const show = () => fill(element, h("b", {}, name), bin, h("div", { class: "taught" }, ...tiles));
  show();
  return element;
}

/** One for each value. @param {TaughtApp} app */
async function tilesOf({ legend }) {
  /** @type {{value: string, pixels: string}[]} */
  const tiles = JSON.parse(legend).apps[0].tiles;
  const firsts = tiles.filter((tile) => tile === tiles.find(({ value }) => value === tile.value));
  firsts.sort((one, other) => one.value.localeCompare(other.value));
  return Promise.all(
    firsts.map(async ({ value, pixels }) => h("span", { class: "tile" }, await drawn(pixels), tileFace(value))),
  );
}

/** @param {string} pixels Blue, green and red, packed. */
async function drawn(pixels) {
  const levels = await inflated(pixels);
  const image = new ImageData(TILE_SIDE, TILE_SIDE);
  for (let at = 0; at < TILE_SIDE ** 2; at++) {
    image.data.set([levels[3 * at + 2], levels[3 * at + 1], levels[3 * at], 255], 4 * at);
  }
  const canvas = h("canvas", { width: TILE_SIDE, height: TILE_SIDE, "aria-hidden": "true" });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
