// The overview's state is its address, so that a bookmark keeps it and Back undoes a change.
"use strict";

const address = (() => {
  const FILTERS = ["search", "outcome", "court", "division", "year", "total", "cites", "payer", "class", "exact"];
  const NAMES = ["view", "ledger", ...FILTERS, "status", "role", "kind", "find", "measure", "sort", "page"];
  const VIEWS = ["judgments", "awards", "authorities", "figures"];
  const STORED = `akn-annotator-overview:${ASSET_FOLDER.pathname}`;

  // Bookmarks of release 0.2 have `adds`, the view "sums", and a court as its judgments spell it.
  function upgraded(given) {
    const state = { ...given };
    if (given.adds && given.adds !== "awards") {
      Object.assign(state, { view: "figures", status: given.adds === "all" ? null : given.adds });
    } else if (given.view === "sums") state.view = CORPUS.hasAwards ? "awards" : "figures";
    const isKnown = CORPUS.courts.some((court) => court.name === given.court);
    const court = isKnown ? undefined : CORPUS.courts.find((each) => each.written === given.court);
    return court ? { ...state, court: court.name, division: court.division || null } : state;
  }

  // A filter that is not set is null, since "" asks for the judgments that lack a court, a date or an outcome.
  function settled(given) {
    const state = Object.fromEntries(NAMES.map((name) => [name, given[name] ?? null]));
    for (const name of NAMES) if (!["outcome", "court", "division", "year"].includes(name)) state[name] ||= null;
    if (!VIEWS.includes(state.view)) state.view = VIEWS[0];
    if (!Object.hasOwn(MEASURES, state.measure)) state.measure = null;
    if (!state.ledger?.includes(" ")) state.ledger = CORPUS.ledgers[0] ?? null;
    if (state.status === "Ordered") state.status = null; // What was ordered is counted as awards.
    return Object.assign(state, state.view === "figures" ? { payer: null } : { status: null, role: null });
  }

  // It always has the currency, since the most common one changes as judgments are added.
  function hashOf(state) {
    const given = Object.entries(state).filter(
      ([name, value]) => value !== null && (name !== "view" || value !== VIEWS[0]),
    );
    return `#${new URLSearchParams(given)}`;
  }

  // The tab's own storage comes first. The other serves a judgment that was opened in a new tab.
  function inStorages(use) {
    return ["sessionStorage", "localStorage"].map((name) => {
      try {
        return use(window[name]);
      } catch {
        return null; // Without storage, "All judgments" leads to all of them.
      }
    });
  }

  // `place` is where the reader was: {scroll, key}.
  function write(state, { isNew = false, place = null } = {}) {
    const hash = hashOf(state);
    history[isNew && hash !== location.hash ? "pushState" : "replaceState"](place, "", hash);
    inStorages((storage) => storage.setItem(STORED, JSON.stringify({ hash, place })));
  }

  function read() {
    const { hash, place } =
      location.hash === RESUME
        ? (inStorages((storage) => JSON.parse(storage.getItem(STORED))).find(Boolean) ?? { hash: "" })
        : { hash: location.hash, place: history.state };
    return { state: settled(upgraded(Object.fromEntries(new URLSearchParams(hash.slice(1))))), place };
  }

  const cleared = Object.fromEntries([...FILTERS, "status", "role"].map((name) => [name, null]));
  return { read, write, settled, hashOf, cleared };
})();
