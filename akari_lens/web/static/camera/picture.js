// The viewfinder's picture: how it lies on the screen, and where in it a tap falls.

/** @import { Point } from "../types.js" */
import { h } from "../dom.js";

export class Picture {
  // Safari gives no frames from a video that is not in the page.
  video = Object.assign(h("video", { playsinline: true, "aria-hidden": "true" }), { muted: true });

  /** @param {string} label @param {(point: Point) => unknown} onTap */
  constructor(label, onTap) {
    /** @param {MouseEvent} event */
    const onclick = ({ clientX, clientY }) => {
      const { left, top, width } = this.canvas.getBoundingClientRect();
      const scale = this.canvas.width / width;
      onTap([(clientX - left) * scale, (clientY - top) * scale]);
    };
    this.canvas = h("canvas", { role: "img", "aria-label": label, onclick });
    this.element = h("div", { class: "stage" }, this.video, this.canvas);
  }

  /** Covers the stage, unless the picture lies the other way, and would lose most of itself. */
  fill() {
    const { width, height } = this.canvas;
    const { clientWidth, clientHeight } = this.element;
    const fit = width > height === clientWidth > clientHeight ? Math.max : Math.min;
    this.#place([width / 2, height / 2], fit(clientWidth / width, clientHeight / height));
  }

  /** Shows these points as large as it can, or else the whole picture. @param {Point[]} points */
  closeIn(points) {
    const [xs, ys] = [this.canvas.width, this.canvas.height].map((side, axis) =>
      points.length ? points.map((point) => point[axis]) : [0, side],
    );
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const { clientWidth, clientHeight } = this.element;
    const scale = Math.min(clientWidth / (right - left), clientHeight / (bottom - top));
    this.#place([(left + right) / 2, (top + bottom) / 2], scale);
  }

  /** @param {Point} middle @param {number} scale */
  #place([x, y], scale) {
    this.canvas.style.transform = `scale(${scale.toFixed(3)}) translate(${-Math.round(x)}px, ${-Math.round(y)}px)`;
  }
}
