// What the viewfinder asks of the engine. As ask.js does, it adds the language, waits for the start, and throws refusals.

/** @import { Play, Point } from "../types.js" */
/** @import { Sighting } from "./boards.js" */
import { start } from "../ask.js";
import { Failure } from "../failure.js";
import { language } from "../language.js";
import * as host from "./host.js";

/**
 * @param {HTMLCanvasElement} picture @param {Record<string, string>} memories
 * @returns {Promise<{sightings: Sighting[], advice: string | null}>}
 */
export async function look(picture, memories) {
  await start();
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  const frame = pen.getImageData(0, 0, picture.width, picture.height);
  return accepted(await host.look(frame, { memories, lang: language() }));
}

/**
 * @param {Play & {command: string, depth?: string, steps?: number}} play
 * @returns {Promise<{sheet: {cell: number, margin: number, inked: Point[], pixels: string}, sentences: string[]}>}
 */
export async function overlay(play) {
  await start();
  return accepted(await host.overlay({ ...play, lang: language() }));
}

/** @param {any} reply */
function accepted(reply) {
  if (reply.error) throw new Failure(reply.error.message, reply.error.code);
  return reply;
}
