// Keeps the corrections of all pages. It runs in a frame of its own because, when pages are opened from a
// folder, Firefox gives each file a storage of its own.
"use strict";

// Chromium gives all files one storage, so each report needs its own keys.
const PREFIX = `akn-annotator:${location.pathname}:`;
const ORIGIN = location.protocol === "file:" ? "*" : location.origin;

function report(changes = []) {
  try {
    for (const [key, row] of changes) {
      if (row) localStorage.setItem(PREFIX + key, JSON.stringify(row));
      else localStorage.removeItem(PREFIX + key);
    }
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const rows = keys.sort().map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage.getItem(key))]);
    parent.postMessage({ rows }, ORIGIN);
  } catch (error) {
    parent.postMessage({ refused: error.name }, ORIGIN);
  }
}

addEventListener("message", (event) => {
  if (event.source === parent && (ORIGIN === "*" || event.origin === ORIGIN)) report(event.data);
});
addEventListener("storage", () => report());
report();
