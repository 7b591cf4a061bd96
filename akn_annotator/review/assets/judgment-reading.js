// Moving through the text by link, keyboard and pointer, and the bar that offers what can be done with the chosen
// sentence or the selected words.
"use strict";

let lastSentence; // The last that had the focus, or that held it.

// Brings a sentence or a mark to the middle of the window, and a block to its top.
function reveal(target) {
  if (target.closest("[hidden]")) {
    chosenRoles.clear();
    applyFilter();
  }
  showSheet(false);
  target.scrollIntoView({ block: "start", inline: "nearest" });
  if (!target.matches(".block")) {
    const { top, height } = target.getBoundingClientRect();
    scrollBy(0, top - Math.max((innerHeight - height) / 2, windowTop()));
  }
  focusOn(target, { preventScroll: true });
}

// The forms of address are those of markup.py and block_tags.py, and that of the list of corrections.
function targetOf(hash) {
  const [, key] = /^#correction=(.+)/.exec(hash) ?? [];
  const [subject] = [...pending].find(([, row]) => encodeURIComponent(row.key) === key) ?? [];
  if (subject) return isLabel(subject) && blockOf(subject) ? subject.parentElement : subject;
  const target = SENTENCES[/^#s(\d+)$/.exec(hash)?.[1]] ?? blockAt(hash) ?? byId(hash.slice(1) || "text");
  return target?.isConnected && target.matches("#text *") ? target : undefined;
}

function followAddress() {
  const target = targetOf(location.hash);
  if (target) reveal(target);
  return target;
}

function followLink(event) {
  const link = event.target.closest("a[href*='#']");
  const isHere = link?.pathname === location.pathname && !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!isHere || !targetOf(link.hash)) return;
  event.preventDefault();
  if (link.hash !== location.hash) history.pushState(null, "", link.hash);
  followAddress();
}

function stepTo(from, selector, direction) {
  // A reader who has scrolled goes on from what the window shows.
  const isAhead = (each) =>
    from === TEXT
      ? each.getBoundingClientRect().top >= windowTop()
      : from.compareDocumentPosition(each) &
        (direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING);
  const all = [...TEXT.querySelectorAll(selector)];
  const next = all[direction > 0 || from === TEXT ? "find" : "findLast"]((each) => isAhead(each) && canTakeFocus(each));
  if (next) focusOn(next);
}

function pressEnter(from) {
  const [button] = selectedWords() ? byId("actions").querySelectorAll("button") : [];
  if (button) button.click();
  else if (from.matches(".sentence, .mark, .label")) edit(from);
}

const STOPS = ".mark, .label, .theirs[id]";
const TEXT_KEYS = {
  ArrowDown: (from) => stepTo(from, ".sentence", 1),
  ArrowUp: (from) => stepTo(from, ".sentence", -1),
  ArrowRight: (from) => stepTo(from, STOPS, 1),
  ArrowLeft: (from) => stepTo(from, STOPS, -1),
  Enter: pressEnter,
  Escape: () => TEXT.focus({ preventScroll: true }),
};

// The part of a block that a range covers.
function spanIn(block, range) {
  const start = block.contains(range.startContainer) ? offsetIn(block, range.startContainer, range.startOffset) : 0;
  const end = block.contains(range.endContainer)
    ? offsetIn(block, range.endContainer, range.endOffset)
    : layoutOf(block).characters.length;
  return { start, end };
}

function selectedParts() {
  const selection = getSelection();
  if (selection.isCollapsed) return [];
  const range = selection.getRangeAt(0);
  const home = blockOf(range.commonAncestorContainer === document ? document.body : range.commonAncestorContainer);
  const blocks = home ? [home] : BLOCKS.filter((block) => !block.hidden && range.intersectsNode(block));
  return blocks
    .map((block) => ({ block, span: trimmedSpan(block, spanIn(block, range)) }))
    .filter(({ span }) => span.start < span.end);
}

// The selected words, if they are in one block.
function selectedWords() {
  const parts = getSelection().toString().length > 1000 ? [] : selectedParts();
  return parts.length === 1 ? parts[0] : undefined;
}

const actionButton = (text, onclick) => element("button", { type: "button", class: "button", onclick }, text);

function actionsForWords({ block, span }) {
  return Object.keys(DECLARED.kinds).flatMap((kind) => {
    if (obstacleTo(block, { kind, ...span })) return [];
    const known = marksIn(block).find((each) => each.kind === kind && overlap(each, span));
    if (known) return [actionButton(`Make this the ${kind}`, () => edit(known.mark, span))];
    return [actionButton(`Mark as ${withArticle(kind)}`, () => edit(newMark(block, kind), span))];
  });
}

function actionsFor(focused) {
  if (focused.matches(".theirs")) {
    const { identifier, value = "" } = focused.dataset;
    const facts = dotted(identifier, "the publisher’s own link, which cannot be corrected here");
    return [element("span", {}, capitalised(facts)), ...(isWebAddress(value) ? [sourceLink(value)] : [])];
  }
  if (!isSentence(focused)) return [];
  const { taxonomy, label } = current(focused);
  const facts = dotted(className(taxonomy, label) || "No role", standing(focused));
  return [element("span", {}, facts), actionButton("Correct the role", () => edit(focused))];
}

function showActions() {
  const [bar, focused, words] = [byId("actions"), document.activeElement, selectedWords()];
  if (bar.contains(focused)) return;
  const isIdle = document.querySelector("dialog[open]");
  const actions = isIdle ? [] : words ? actionsForWords(words) : TEXT.contains(focused) ? actionsFor(focused) : [];
  bar.replaceChildren(...actions);
  bar.hidden = !actions.length;
}

// Plain text has no strike-through, so struck words that are copied say what they are.
function copyWithStrikes(event) {
  const parts = selectedParts();
  if (!parts.some(({ block, span }) => quoteAt(block, span) !== wordsAt(block, span))) return;
  event.clipboardData.setData("text/plain", parts.map(({ block, span }) => quoteAt(block, span)).join("\n\n"));
  event.preventDefault();
}

function setUpReading() {
  TEXT.onkeydown = (event) => {
    if (!Object.hasOwn(TEXT_KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    event.preventDefault();
    TEXT_KEYS[event.key](event.target);
  };
  // A click on a sentence opens no dialog, since it may be the start of a double click that selects a figure.
  TEXT.onclick = (event) => {
    const target = event.target.closest(".sentence, .mark, .label, .theirs");
    const subject = target?.matches(".theirs") ? (target.closest(".mark") ?? target) : target;
    if (!subject || !getSelection().isCollapsed) return;
    focusOn(subject, { preventScroll: true });
    if (isMark(subject) || isLabel(subject)) edit(subject);
  };
  document.addEventListener("focusin", ({ target }) => {
    lastSentence = target.closest(".sentence") ?? lastSentence;
    showActions();
  });
  document.addEventListener("selectionchange", showActions);
  document.addEventListener("copy", copyWithStrikes);
  document.addEventListener("click", followLink);
  byId("actions").onmousedown = (event) => event.preventDefault(); // Or the selection is gone before the click.
  addEventListener("hashchange", followAddress);
}
