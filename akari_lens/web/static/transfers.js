// A puzzle can be dropped or pasted onto any screen.

import { isTyping } from "./dom.js";
import { openFiles, openText } from "./opening.js";

export function listenForTransfers() {
  document.addEventListener("paste", (event) => {
    if (event.clipboardData?.files.length || !isTyping(event)) open(event.clipboardData);
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer);
    });
  }
}

/** @param {DataTransfer | null} data */
function open(data) {
  if (data?.files.length) openFiles([...data.files]);
  else if (data?.getData("text").trim()) openText(data.getData("text"));
}
