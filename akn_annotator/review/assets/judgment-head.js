// What stands above the text: correcting the outcome, the findings and the awards there, and showing which of
// them a pending correction has overtaken.
"use strict";

const CAPTION = document.querySelector(".caption");
// Each link to a mark, with that mark. It is looked up once, since a correction may take a mark out of the page.
const LINKED_MARKS = new Map(
  [...CAPTION.querySelectorAll('a[href^="#m"]')]
    .map((link) => [link, byId(link.getAttribute("href").slice(1))])
    .filter(([, mark]) => mark && isMark(mark)),
);
const AWARD_ROWS = [...LINKED_MARKS]
  .filter(([link]) => link.closest(".awards"))
  .map(([link, mark]) => [link.closest("tr"), mark]);
const firstStatements = new Map();

const isTouched = (mark) => !mark.isConnected || [mark, ...labelsOn(mark)].some((each) => pending.has(each));

// A declared task that gave this judgment no label can still be answered by a reviewer.
function addMissingFindings() {
  const known = [...CAPTION.querySelectorAll(".label")].map((label) => label.dataset.field);
  for (const [task, taxonomy] of tasksFor("judgment").filter(([name]) => !known.includes(name))) {
    const label = element("span", {
      class: "label",
      "data-kind": "judgment",
      "data-field": task,
      "data-taxonomy": taxonomy,
    });
    CAPTION.querySelector(".findings ul").append(element("li", {}, element("b", {}, "not labelled"), " ", label));
    CAPTION.querySelector(".findings").hidden = false;
  }
}

function setUpHead() {
  for (const label of CAPTION.querySelectorAll(".label")) {
    firstStatements.set(label, label.previousElementSibling.textContent);
    Object.assign(label, { tabIndex: 0, role: "button", onclick: () => edit(label) });
    label.onkeydown = (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      edit(label);
    };
  }
  for (const [row, mark] of AWARD_ROWS) {
    const onclick = () => (hasOrder(mark) ? editOrder(mark) : edit(mark));
    row.lastElementChild.append(element("button", { type: "button", class: "tag", onclick }));
  }
}

function paintStatement(label) {
  const { field, taxonomy, label: name } = current(label);
  const statement = pending.has(label) ? className(taxonomy, name) : firstStatements.get(label);
  const isNamed = label.closest(".outcome") || label.dataset.verdict;
  label.previousElementSibling.textContent = isNamed ? statement : `${capitalised(field)}: ${statement}`;
  label.ariaLabel = dotted(`Edit the ${field}`, statement, standing(label));
  // The sentences that showed one outcome do not show another.
  const evidence = label.closest(".outcome")?.nextElementSibling;
  if (evidence?.matches("blockquote")) evidence.hidden = name !== written(label).label;
}

function paintAward(row, mark) {
  const button = row.querySelector("button");
  const isGone = !mark.isConnected || !isAward(mark);
  const state = isGone ? "no longer an award" : isTouched(mark) ? "corrected" : standing(orderLabel(mark, "award"));
  row.classList.toggle("overtaken", isGone);
  button.className = `tag ${isTouched(mark) ? "corrected" : checkerOf(orderLabel(mark, "award")) ? "checked" : ""}`;
  button.textContent = dotted(state, "Edit");
  button.ariaLabel = dotted(`Edit the award of ${row.firstElementChild.textContent}`, state);
  button.disabled = !mark.isConnected;
}

function paintHead() {
  for (const label of firstStatements.keys()) paintStatement(label);
  for (const [row, mark] of AWARD_ROWS) paintAward(row, mark);
  for (const [link, mark] of LINKED_MARKS) {
    link.classList.toggle("overtaken", Boolean(link.closest("#authorities")) && isTouched(mark));
  }
  const kinds = [...pending.values()].map((row) => row.kind);
  if (byId("stale")) byId("stale").hidden = !kinds.includes("amount");
  if (byId("stale-authorities")) byId("stale-authorities").hidden = !kinds.includes("citation");
}
