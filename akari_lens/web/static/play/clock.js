// Adds the time that a game is in view, and unfinished, to its saved total.

/** @import { Game } from "../model/game.js" */

const LONGEST_THOUGHT = 600; // seconds between two moves; after that the player has walked away

export class Clock {
  /** When the time that is not counted yet began. @type {number | null} */
  #since = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.tick();
  }

  /** Call it after each move, and when the page is hidden or shown. */
  tick() {
    const { saved, isFinished } = this.game;
    const now = Date.now();
    if (saved.effort && this.#since !== null) {
      saved.effort.seconds += Math.min(Math.max(now - this.#since, 0) / 1000, LONGEST_THOUGHT);
    }
    this.#since = document.hidden || isFinished ? null : now;
  }
}

/** As in 4:07 and 1:02:45. @param {number} seconds */
export function asTime(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}
