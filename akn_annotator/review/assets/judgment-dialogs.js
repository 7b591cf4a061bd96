// What the dialogs of a judgment's page share: opening and closing without losing the keyboard's place, quoting
// the text, and saying what is known of a mark.
"use strict";

const CONTEXT = 90;
let dialogOpener;

// Tab stops once in the text, however many sentences it has; the arrow keys do the rest.
function focusOn(subject, options) {
  if (TEXT.contains(subject) && subject !== TEXT) subject.tabIndex = -1;
  if (subject.matches("#text :is(.sentence, .mark, .label)")) {
    subject.role = "button";
    const { taxonomy, label } = current(subject);
    const description = subject.dataset.tag ?? dotted(className(taxonomy, label), standing(subject));
    subject[isLabel(subject) ? "ariaLabel" : "ariaDescription"] = description;
  }
  subject.focus(options);
}

const canTakeFocus = (node) => node?.isConnected && node.checkVisibility();

// Returns the function that stores the dialog's rows and closes it. The focus then goes back to the control above
// the text that opened it; or else to the subject, or to what stands in its place if it is gone.
function openDialog(dialog, subject, span) {
  const isFirst = !document.querySelector("dialog[open]");
  for (const other of document.querySelectorAll("dialog[open]")) other.close();
  if (isFirst) dialogOpener = document.activeElement.closest(".caption *");
  const block = blockOf(subject);
  const near = block && [...layoutOf(block).spans].filter(([, own]) => overlap(own, span ?? currentSpan(subject)));
  function finish(rows = []) {
    dialog.close();
    getSelection().removeAllRanges();
    if (rows.length) corrections.change(rows);
    const choices = [dialogOpener, subject, ...(near ?? []).map(([node]) => node).reverse(), block, TEXT];
    focusOn(choices.find(canTakeFocus), { preventScroll: true });
  }
  dialog.querySelector("[name=cancel]").onclick = () => finish();
  dialog.oncancel = (event) => {
    event.preventDefault();
    finish();
  };
  dialog.dataset.untouched = "";
  dialog.classList.remove("edited");
  dialog.showModal();
  return finish;
}

// The first half of a double click opens a dialog, and the second must not press whatever is now under the pointer.
for (const dialog of document.querySelectorAll("#editor, #order-editor")) {
  const guard = (event) => {
    if (event.detail === 1) delete dialog.dataset.untouched;
    if (event.detail < 2 || !("untouched" in dialog.dataset)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const name of ["mousedown", "click"]) dialog.addEventListener(name, guard, true);
  // The links to other dialogs go once something is changed, since following one would lose the change.
  dialog.addEventListener("input", () => dialog.classList.add("edited"));
}

// A dialog may cover its mark, so it repeats the words around it.
function inContext(block, { start, end }, reach = CONTEXT) {
  const { length } = layoutOf(block).characters;
  const isInWord = (at) => at > 0 && at < length && wordsAt(block, { start: at - 1, end: at + 1 }).search(/\s/) < 0;
  let [from, to] = [Math.max(start - reach, 0), Math.min(end + reach, length)];
  while (from < start && isInWord(from)) from += 1;
  while (to > end && isInWord(to)) to -= 1;
  return [
    (from ? "…" : "") + quoteAt(block, { start: from, end: start }),
    element("mark", {}, quoteAt(block, { start, end })),
    quoteAt(block, { start: end, end: to }) + (to < length ? "…" : ""),
  ];
}

function explanation(subject) {
  const was = written(subject);
  const name = className(was.taxonomy, was.label);
  if (isAdded(subject)) return "Not marked so far.";
  if (was.decision === "reject") return "Rejected by a reviewer.";
  if (isReviewed(subject)) return `A reviewer chose ${name}.`;
  if (checkerOf(subject))
    return `${name}, checked by ${checkerOf(subject)}, a language model. No person has reviewed it.`;
  if (!was.confidence) return was.label ? `Marked as ${name}.` : "Not labelled so far.";
  const best = subject.dataset.best ? ` It leans to ${className(was.taxonomy, subject.dataset.best)}.` : "";
  if (isUnsure(subject)) return `The model was too unsure to give a class.${best}`;
  return `The model chose ${name}, with ${percent(was.confidence)} confidence.${best}`;
}

const linkButton = (text, onclick) => element("button", { type: "button", class: "link", onclick }, text);

// A judgment may give any address, so only the web's are followed.
const isWebAddress = (address) => /^https?:\/\/\S+$/.test(address) && URL.canParse(address);
const sourceLink = (address) =>
  element("a", { href: address, target: "_blank", rel: "noreferrer" }, `Read it at ${new URL(address).hostname}`);
