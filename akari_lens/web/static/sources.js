// Every way to give the page a puzzle: camera, file, drop, paste, link and sample.

import { sample } from "./api.js";
import { byId } from "./dom.js";

export function listenForPuzzles(open, guarded) {
  const openFile = (file) => file && open(file, file.name);
  const openText = (text) => text.trim() && open(new Blob([text]), "Pasted puzzle");
  const openTransfer = (data) => (data.files.length ? openFile(data.files[0]) : openText(data.getData("text")));

  for (const [button, input] of [["take", "camera"], ["choose", "file"]].map((ids) => ids.map(byId))) {
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      openFile(input.files[0]);
      input.value = ""; // so that the same file can be chosen again
    });
  }
  byId("sample").addEventListener("click", guarded(async () => open(await sample(), "sample.jpg")));
  byId("link-form").addEventListener("submit", (event) => {
    event.preventDefault();
    openText(byId("link").value);
  });
  byId("link").addEventListener("keydown", (event) => {
    // A link is one line, so Enter opens it. In board text, Enter starts the next row.
    if (event.key !== "Enter" || !event.target.value.includes(":")) return;
    event.preventDefault();
    byId("link-form").requestSubmit();
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (clipboardData.files.length || !(target.matches?.("input, textarea"))) openTransfer(clipboardData);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openTransfer(event.dataTransfer);
    });
  }
}
