// The apps whose tiles the player has taught. They are read afresh each time, since another tab may have changed them.

/** @import { TaughtApp } from "../types.js" */
import * as database from "./database.js";

const MOST_SENT = 2e6; // characters; the server takes 8 MB of JSON

/** The latest first. @returns {Promise<TaughtApp[]>} */
export async function list() {
  const apps = (await database.all("apps")).filter((app) => typeof app?.key === "string");
  return apps.sort((one, other) => other.taught - one.taught);
}

/** It takes the place of what was known of that app. @param {TaughtApp} app */
export const save = (app) => database.put("apps", app.key, app);

/** @param {string} key */
export const forget = (key) => database.remove("apps", key);

/** The latest legends that fit in a request, without any that is so damaged that the request would be refused. */
export async function legends() {
  const texts = [];
  let room = MOST_SENT;
  for (const { legend } of await list()) {
    if (typeof legend !== "string" || legend.length > room || /[^\n -~]/.test(legend)) continue;
    texts.push(legend);
    room -= legend.length;
  }
  return texts;
}
