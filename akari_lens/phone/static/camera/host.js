// How the viewfinder reaches the engine in the app. It takes the place of the server's camera/host.js.

import { perform } from "../host.js";

export async function look(frame, request) {
  return (await perform("look", request, frame)).result;
}

export async function overlay(request) {
  return (await perform("overlay", request)).result;
}
