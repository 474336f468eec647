// A double tap is one tap, whatever has appeared under the finger meanwhile.
// Only on one board, or on one button of the class `repeats`, does each tap count.

const GAP = 350; // milliseconds from the end of one tap to the start of the next
const SLIP = 24; // pixels between them

/** @type {{x: number, y: number, ended: number, repeater: Element | null} | null} */
let latest = null;
let isMouse = false;
let isSecond = false;

/** Whether the tap that is under way is to be ignored. */
export const isSecondTap = () => isSecond;

export function listenForDoubleTaps() {
  addEventListener("pointerdown", onPointerDown, true);
  // A mouse's double click is what the system says it is, which it says only now.
  addEventListener("mousedown", (event) => isMouse && begin(event, event.detail % 2 === 0), true);
  addEventListener("pointerup", ({ timeStamp }) => latest && Object.assign(latest, { ended: timeStamp }), true);
  addEventListener("click", onClick, true);
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  isMouse = event.pointerType === "mouse";
  isSecond = false;
  if (isMouse) return;
  const isNear = latest !== null && Math.hypot(event.x - latest.x, event.y - latest.y) < SLIP;
  begin(event, isNear && event.timeStamp - (latest?.ended ?? 0) < GAP);
}

/** @param {MouseEvent} event @param {boolean} follows */
function begin({ target, x, y }, follows) {
  const repeater = target instanceof Element ? target.closest(".board, .repeats") : null;
  isSecond = follows && !(repeater && repeater === latest?.repeater);
  latest = isSecond ? null : { x, y, ended: Infinity, repeater };
}

/** A key's click has no `detail`. @param {MouseEvent} event */
function onClick(event) {
  if (isSecond && event.detail) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  isSecond = false;
}
