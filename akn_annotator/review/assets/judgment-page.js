// Starts a judgment's page, and keeps it in step with the stored corrections.
"use strict";

// What a person decided here that has reached the XML, for the list of corrections, where it can be taken back.
function appliedDecisions() {
  const subjects = [...document.querySelectorAll("main :is([data-reviewed], [data-rejected])")].filter(
    (each) => !pending.has(each),
  );
  const describe = (subject) => {
    const { field, taxonomy, label, decision } = written(subject);
    if (decision === "reject") return "Rejected";
    return dotted((field && `${capitalised(field)}: `) + className(taxonomy, label), isMark(subject) && worth(subject));
  };
  const hosts = Map.groupBy(subjects, (subject) =>
    isLabel(subject) && blockOf(subject) ? subject.parentElement : subject,
  );
  return [...hosts].map(([host, own]) => ({
    text: blockOf(host) ? quoteAt(blockOf(host), currentSpan(host)) : "The judgment",
    facts: own.map(describe),
    show: () => reveal(host),
    takeBack: () =>
      corrections.change((isMark(host) && own.includes(host) ? [host] : own).flatMap((each) => rowsTakingBack(each))),
  }));
}

function startPage() {
  document.querySelectorAll("main :is(.sentence, .mark, .label)").forEach(paint);
  setUpHead();
  setUpPanel();
  setUpReading();
  corrections.listApplied = appliedDecisions;
}

(() => {
  const ownRows = (rows) =>
    [...rows].filter(([, row]) => row.page === SUMMARY.page).map(([key, row]) => ({ ...row, key }));
  // After a reload or Back, the browser returns to where the reader was.
  let isArriving = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  let shown;

  function show(rows) {
    const [own, before] = [ownRows(rows), [...pending.keys()]];
    if (JSON.stringify(own) === shown) return;
    shown = JSON.stringify(own);
    const applied = matchRows(own);
    if (!corrections.isProbe) {
      drawPending(before);
      paintHead();
      listRoles();
      listMarks();
      // A tag that a correction adds may move the place that the address names, until the reader moves on.
      if (isArriving) followAddress();
    }
    if (applied.length) corrections.change(applied.map((key) => [key, null]));
  }

  for (const name of ["wheel", "keydown", "pointerdown", "click"])
    addEventListener(name, () => (isArriving = false), { capture: true, passive: true });
  addMissingFindings();
  if (!corrections.isProbe) startPage();
  corrections.watch(show);
  document.body.classList.add("ready");
})();
