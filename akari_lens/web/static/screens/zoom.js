// Zooms and pans a whole picture: by a pinch, a drag, the wheel or a button. Points are in the picture's pixels.

/** @import { Point } from "../types.js" */
import { middleOf } from "../board/gestures.js";
import { clamp, spareNextTap } from "../dom.js";
import { distance } from "../model/geometry.js";

const MOST = 12; // times
const WHEEL_DOUBLING = 300; // pixels of wheel

export class Zoom {
  times = 1;
  onChange = () => {};
  /** What the buttons zoom in on. @type {Point | undefined} */
  subject;
  #whole;
  /** The place on the screen of each finger that is down on the picture. @type {Map<number, Point>} */
  #fingers = new Map();

  /** @param {SVGSVGElement} picture */
  constructor(picture) {
    this.picture = picture;
    const { x, y, width, height } = picture.viewBox.baseVal;
    this.#whole = { x, y, width, height };
    spareNextTap(picture);
    picture.onpointerdown = (event) => {
      picture.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, [event.x, event.y]);
    };
    picture.onpointermove = (event) => this.#fingers.has(event.pointerId) && this.#move(event);
    picture.onpointerup = picture.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    picture.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#show(this.pointAt([event.x, event.y]), [event.x, event.y], 2 ** (-event.deltaY / WHEEL_DOUBLING));
    });
  }

  /** @param {Point} place On the screen. @returns {Point} */
  pointAt(place) {
    const { x, y } = new DOMPoint(...place).matrixTransform(this.picture.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {number} factor */
  by(factor) {
    const { x, y, width, height } = this.picture.getBoundingClientRect();
    const middle = /** @type {Point} */ ([x + width / 2, y + height / 2]);
    this.#show(this.subject ?? this.pointAt(middle), middle, factor);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = [...this.#fingers.values()];
    this.#fingers.set(event.pointerId, [event.x, event.y]);
    const after = [...this.#fingers.values()];
    const factor = spreadOf(before) ? spreadOf(after) / spreadOf(before) : 1;
    this.#show(this.pointAt(middleOf(before)), middleOf(after), factor);
  }

  /** Zooms, and brings a point to a place on the screen. @param {Point} point @param {Point} place @param {number} factor */
  #show(point, place, factor) {
    const whole = this.#whole;
    const view = this.picture.viewBox.baseVal;
    this.times = clamp(this.times * factor, 1, MOST);
    view.width = whole.width / this.times;
    view.height = whole.height / this.times;
    const there = this.pointAt(place);
    view.x = clamp(view.x + point[0] - there[0], whole.x, whole.x + whole.width - view.width);
    view.y = clamp(view.y + point[1] - there[1], whole.y, whole.y + whole.height - view.height);
    this.onChange();
  }
}

/** @param {Point[]} fingers */
const spreadOf = ([one, other = one]) => distance(one, other);
