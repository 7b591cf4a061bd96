// Starts every page: loads its scripts, and makes sure that nothing in it comes from a stale cache.
"use strict";

(() => {
  const { src, dataset } = document.currentScript;
  const STAMP = /<meta name="version" content="(\w+)">/;
  const GONE = "gone";
  const PATIENCE_MS = 5000;

  function withVersion(address, version) {
    const url = new URL(address, src);
    url.searchParams.set("v", version);
    return url.href;
  }

  // The version of this page that the server has now. It stands in the first line, so the rest is not read.
  async function servedVersion() {
    const options = { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(withVersion(location.href, Date.now()), options);
    if ([404, 410].includes(response.status)) return GONE;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let opening = "";
    for (let piece; !opening.includes("\n") && !(piece = await reader.read()).done;) opening += piece.value;
    reader.cancel();
    return STAMP.exec(opening)?.[1];
  }

  // A browser or a proxy may keep a page for days. It stays unseen until the server has vouched for it.
  async function leaveIfStale() {
    const { style } = document.documentElement;
    style.opacity = 0;
    const served = await servedVersion().catch(() => undefined); // Without the server, the copy is all there is.
    const held = [document.querySelector("meta[name=version]").content, new URLSearchParams(location.search).get("v")];
    if (served && !held.includes(served)) location.replace(withVersion(location.href, served));
    else style.removeProperty("opacity");
  }

  // site.js changes with every run, also for the pages that the run leaves alone, so it is always fetched anew.
  function loadScripts() {
    const code = new URL(src).searchParams.get("v");
    for (const name of dataset.scripts.split(" ")) {
      const address = withVersion(`${name}.js`, name === "site" ? Date.now() : code);
      document.body.append(Object.assign(document.createElement("script"), { src: address, async: false }));
    }
  }

  addEventListener("DOMContentLoaded", loadScripts);
  if (location.protocol === "file:") return;
  leaveIfStale();
  addEventListener("pageshow", (event) => event.persisted && leaveIfStale());
})();
