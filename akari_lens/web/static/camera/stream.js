// The camera. It runs only while the viewfinder is open and the page is shown.

import { Failure } from "../failure.js";
import { _ } from "../language.js";

const WANTED = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 }, resizeMode: "none" };

/**
 * @param {HTMLVideoElement} video
 * @param {{onFrame: () => void, onPause: () => void, onFailure: (failure: Failure) => void}} listeners
 * @param {AbortSignal} signal Stops it for good.
 */
export function runCamera(video, { onFrame, onPause, onFailure }, signal) {
  let session = new AbortController();

  const restart = () => {
    session.abort();
    onPause();
    if (signal.aborted || document.hidden) return;
    session = new AbortController();
    const current = session.signal;
    play(video, onFrame, current).catch((error) => current.aborted || onFailure(explained(error)));
  };
  document.addEventListener("visibilitychange", restart, { signal });
  signal.addEventListener("abort", restart);
  restart();
}

/**
 * Settles only if the camera fails.
 * @param {HTMLVideoElement} video @param {() => void} onFrame @param {AbortSignal} signal
 */
async function play(video, onFrame, signal) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
  const [track] = stream.getVideoTracks();
  if (signal.aborted) return track.stop(); // while the browser was asking for permission
  signal.addEventListener("abort", () => track.stop());
  try {
    video.srcObject = stream;
    await video.play();
    await new Promise((_never, fail) => {
      track.onended = fail;
      const next = () => {
        if (signal.aborted || track.readyState === "ended") return;
        video.requestVideoFrameCallback(next);
        onFrame();
      };
      video.requestVideoFrameCallback(next);
    });
  } finally {
    track.stop();
  }
}

/** @param {unknown} error */
function explained(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "NotAllowedError") {
    return new Failure(_("This page may not use the camera. Allow it in the browser's settings, or take a photo."));
  }
  if (name === "NotFoundError") return new Failure(_("No camera was found. You can still use a photo."));
  return new Failure(_("The camera is not working. Close other apps that use it, or take a photo."));
}
