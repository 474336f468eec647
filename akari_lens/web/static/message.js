// Puts an answer into words.

import { byId, element } from "./dom.js";

export function showMessage(game, answer, command, lang, warnings) {
  const ours = (text) => element("p", {}, text);
  const tutors = (text) => element("p", { lang }, text);
  const aside = (text) => element("p", { class: "quiet" }, text);
  const lines = [];
  if (game.state.uncertain) {
    lines.push(ours(doubt(game) + (command === "solve" && answer?.lamps.length ? " The pale lamps are only a guess." : "")));
  } else if (command === "read" && answer?.finishes) {
    lines.push(ours("Complete: the puzzle is solved."));
  } else if (command === "read" || !answer) {
    lines.push(ours(`Found a board of ${game.found.rows.length} × ${game.found.rows[0].length} cells. Ask for a hint, a check or the answer.`));
    lines.push(...game.corrections.map(corrected).map(aside), ...warnings.map(aside));
  } else if (answer.steps?.length) {
    lines.push(...answer.lines.map(tutors), element("p", { lang, class: "quiet" }, answer.legend));
  } else {
    lines.push(answer.summary ? tutors(answer.summary) : ours(`Solved, with ${answer.lamps.length} lamps.`));
    lines.push(...(answer.mistakes ?? []).map(({ text }) => tutors(text)));
    if (answer.fault) lines.push(aside("If the board as read differs from your picture, pick Correct and tap that cell."));
  }
  byId("message").replaceChildren(...lines);
}

function doubt({ state: { doubtful } }) {
  if (!doubtful.length) return "I am not sure where this grid ends. Compare the board below with your picture.";
  const cells = doubtful.length === 1 ? "the ringed cell. Tap it" : `the ${doubtful.length} ringed cells. Tap each`;
  return `I am not sure of ${cells} on the board as read, and say what it is.`;
}

function corrected({ cell, read, used }) {
  const place = cell ? `Row ${cell[0] + 1} column ${cell[1] + 1}` : "The grid";
  return `${place} looked like “${read}”, but only “${used}” gives one solution.`;
}
