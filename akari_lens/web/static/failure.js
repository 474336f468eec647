import { _ } from "./language.js";

/** An error whose message is a sentence for the player. */
export class Failure extends Error {
  /** @param {string} sentence @param {string} [code] */
  constructor(sentence, code = "") {
    super(sentence);
    this.code = code;
  }
}

export function scrambled() {
  const sentence = _("This browser scrambles pictures, against fingerprinting. Allow canvas access here, and reload.");
  return new Failure(sentence, "unreadable");
}

/** What to tell the player. An unforeseen error's own words go only to the console. @param {unknown} error */
export function sentenceFor(error) {
  if (error instanceof Failure && error.code !== "failed") return error.message;
  console.error(error);
  return _("Something went wrong. Please try again.");
}
