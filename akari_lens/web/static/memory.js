// Keeps the games for as long as the tab is open, since a phone may reload it at any time. The picture is not kept.

import { Upload } from "./api.js";
import { Game } from "./game.js";

export function remember({ upload: { name, key }, pages, page, warnings, games, game }) {
  const played = games.map(({ found, state }) => ({ found, state }));
  try {
    sessionStorage.setItem("work", JSON.stringify({ name, key, pages, number: page.number, warnings, played, chosen: games.indexOf(game) }));
  } catch {
    sessionStorage.removeItem("work"); // there is no room, and an older state would mislead
  }
}

export async function recall() {
  const kept = JSON.parse(sessionStorage.getItem("work"));
  if (!kept) return null;
  const upload = new Upload(null, kept.name, kept.key);
  const games = kept.played.map(({ found, state }) => Object.assign(new Game(found), { state }));
  return { upload, pages: kept.pages, page: await upload.page(kept.number), warnings: kept.warnings, games, game: games[kept.chosen] };
}
