// The reviewer's corrections, from all pages: keeping them, counting them, and forgetting those that are applied.
// Listing and downloading them are in scripts of their own, which are loaded when they are needed.
"use strict";

const corrections = (() => {
  const PROBE = "akn-annotator-probe";
  const PROBES_AT_ONCE = 3;
  const PATIENCE_MS = 20_000;
  const ORIGIN = location.protocol === "file:" ? "*" : location.origin;
  // Only a judgment's page can tell which of its corrections it has. A probe is such a page, opened unseen by
  // another, which gives it the rows and keeps them.
  const isProbe = window.name === PROBE && parent !== window;
  const isFrom = (event, source) => event.source === source && (ORIGIN === "*" || event.origin === ORIGIN);

  function probeRole() {
    const changes = [];
    function watch(listener) {
      addEventListener("message", (event) => {
        if (!isFrom(event, parent)) return;
        listener(new Map(event.data));
        parent.postMessage({ applied: changes.map(([key]) => key), version: SITE.version }, ORIGIN);
      });
      parent.postMessage({ isReady: true }, ORIGIN);
    }
    return { isProbe, watch, change: (more) => changes.push(...more) };
  }
  if (isProbe) return probeRole();

  const frame = element("iframe", { hidden: "", title: "Storage", src: new URL("store.html", ASSET_FOLDER) });
  const listeners = [];
  // Changes that the storage has not acknowledged. If it refuses them, they can still be downloaded.
  const unsaved = new Map(JSON.parse(onTab((tab) => tab.getItem(frame.src)) ?? "[]"));
  let stored = new Map();
  let refused = false;
  let hasHeard = false;
  let sweeping = Promise.resolve();

  const all = () => new Map([...new Map([...stored, ...unsaved])].filter(([, row]) => row));
  const send = () => frame.contentWindow.postMessage([...unsaved], "*");
  const pageAddress = (page) => new URL(`../judgments/${encodeURIComponent(page)}`, ASSET_FOLDER).href;

  // One decision may take several rows, such as an amount's class and its status. They count as one correction.
  function entries(rows) {
    const about = (row) => (row.kind === "judgment" ? [row.field, row.label] : [row.paragraph, row.start, row.end]);
    return [
      ...Map.groupBy(rows, ([, row]) => JSON.stringify([row.page, row.kind, row.occurrence, ...about(row)])).values(),
    ];
  }

  // The tab's own storage hands unsaved changes to the next page, if this one is left before the frame has them.
  function onTab(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null; // A browser that refuses this refuses the frame too, which says so.
    }
  }

  function announce() {
    onTab((tab) => tab.setItem(frame.src, JSON.stringify([...unsaved])));
    for (const listener of listeners) listener(all());
  }

  function watch(listener) {
    listeners.push(listener);
    listener(all());
  }

  function change(changes) {
    for (const [key, row] of changes) unsaved.set(key, row);
    send();
    announce();
  }

  function receive(event) {
    if (event.source !== frame.contentWindow) return;
    refused = Boolean(event.data.refused);
    if (!refused) {
      stored = new Map(event.data.rows);
      for (const [key, row] of unsaved) {
        if (JSON.stringify(stored.get(key) ?? null) === JSON.stringify(row)) unsaved.delete(key);
      }
    }
    const isFirst = !hasHeard;
    hasHeard = true;
    announce();
    if (isFirst) forgetApplied();
  }

  // Promises the page's answer, or undefined if it gives none.
  function probe(page, rows) {
    const unseen = element("iframe", {
      hidden: "",
      name: PROBE,
      title: "A judgment",
      src: `${pageAddress(page)}?v=${Date.now()}`,
    });
    return new Promise((resolve) => {
      const timer = setTimeout(finish, PATIENCE_MS);
      function finish(answer) {
        clearTimeout(timer);
        removeEventListener("message", hear);
        unseen.remove();
        resolve(answer);
      }
      function hear(event) {
        if (!isFrom(event, unseen.contentWindow)) return;
        if (event.data.isReady) unseen.contentWindow.postMessage(rows, ORIGIN);
        else finish(event.data);
      }
      addEventListener("message", hear);
      document.body.append(unseen);
    });
  }

  // Only a row that was downloaded can have been applied. It remembers the last version of the site that lacked it,
  // but that is no guide in a tab that was open while the site was rebuilt.
  async function sweep(mayBeRebuilt) {
    const isDue = ([, row]) => row.downloaded && (mayBeRebuilt || row.lackedBy !== SITE.version);
    if (![...all()].some(isDue)) return;
    const inSite = await pagesInSite();
    const queue = [...new Set([...all().values()].map((row) => row.page))].filter((page) => inSite?.has(page));
    async function work() {
      for (let page; (page = queue.shift());) {
        const rows = [...all()].filter(([, row]) => row.page === page);
        const answer = rows.some(isDue) && (await probe(page, rows));
        if (!answer) continue;
        // The reviewer may have thought again while the page was loading.
        const now = all();
        const same = rows.filter(([key, row]) => now.has(key) && now.get(key).made === row.made);
        const lacked = (key) => ({ ...now.get(key), lackedBy: answer.version });
        change(same.map(([key]) => [key, answer.applied.includes(key) ? null : lacked(key)]));
      }
    }
    await Promise.all(Array.from({ length: PROBES_AT_ONCE }, work));
  }

  function forgetApplied({ mayBeRebuilt = false } = {}) {
    return (sweeping = sweeping.then(() => sweep(mayBeRebuilt)));
  }

  function showCount(rows) {
    const groups = entries(rows);
    const fresh = groups.filter((group) => group.some(([, row]) => !row.downloaded)).length;
    const state = !fresh ? ", downloaded" : fresh < groups.length ? `, ${fresh} new` : "";
    const none = hasHeard ? "No corrections" : "Corrections";
    byId("correction-count").textContent = rows.size ? counted(groups.length, "correction") + state : none;
    byId("download").disabled = !rows.size;
    byId("not-kept").hidden = !refused;
  }

  const loaded = {};
  const load = (...names) => Promise.all(names.map((name) => (loaded[name] ??= loadScript(`corrections-${name}.js`))));
  const openList = () => load("file", "list").then(() => correctionList.open());

  // The count becomes the button that opens the list, which has the button that clears it.
  const count = byId("correction-count");
  const opener = element("button", {
    type: "button",
    id: "list-corrections",
    class: "link",
    "aria-haspopup": "dialog",
    onclick: openList,
  });
  count.replaceWith(opener);
  count.removeAttribute("role");
  opener.append(Object.assign(count, { ariaLive: "polite" }));
  byId("discard")?.remove(); // A page of format 1 has it in its header.
  document.head.append(element("link", { rel: "stylesheet", href: assetUrl("corrections.css") }));

  addEventListener("message", receive);
  addEventListener("pageshow", (event) => event.persisted && send());
  addEventListener("beforeunload", (event) => {
    if (refused && [...unsaved.values()].some((row) => row && !row.downloaded)) event.preventDefault();
  });
  frame.onload = send;
  byId("download").onclick = () => load("file").then(() => correctionsFile.download());
  document.body.append(frame);
  watch(showCount);
  return { isProbe, all, change, watch, entries, forgetApplied, openList, pageAddress, listApplied: () => [] };
})();
