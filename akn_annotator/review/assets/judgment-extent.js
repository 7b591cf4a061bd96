// Choosing the words of a mark in its dialog, one word or sign at a time.
"use strict";

// The spans of a block's words, figures and signs. A figure's separators belong to it.
function tokensOf(block) {
  const tokens = [];
  let at = 0;
  for (const [words] of block.textContent.matchAll(/\p{Nd}+(?:[.,]\p{Nd}+)*|[\p{L}\p{M}]+|./gsu)) {
    const token = { start: at, end: (at += Array.from(words).length), words };
    if (words.trim()) tokens.push(token);
  }
  return tokens;
}

// Why no mark of this kind can stand on these words, or "" if one can.
function obstacleTo(block, mark) {
  const figures = (block.dataset.figures?.split(" ") ?? []).map((pair) => pair.split("-").map(Number));
  if (figures.some(([start, end]) => collide(mark, { kind: "amount", start, end }))) {
    return "The publisher has marked a figure there, which cannot be changed.";
  }
  const isOnLink = mark.kind === "citation" && piecesIn(block, ".theirs").some((piece) => overlap(piece, mark));
  return isOnLink ? "The publisher has a link there, which cannot be changed." : "";
}

// The other marks that would have to go if this one stood on these words.
function displacedBy(mark, span) {
  if (staysPut(mark, span)) return [];
  const own = { kind: mark.dataset.kind, ...span };
  return marksIn(blockOf(mark))
    .filter((other) => other.mark !== mark && collide(own, other))
    .map((other) => other.mark);
}

// Where a keyboard user starts to add a mark: at the sentence's first figure that has none, or else its first word.
function firstUnmarked(sentence) {
  const marks = marksIn(blockOf(sentence));
  const tokens = tokensOf(blockOf(sentence)).filter((token) => encloses(writtenSpan(sentence), token));
  const free = tokens.filter((token) => !marks.some((mark) => overlap(mark, token)));
  const { start, end } = free.find((token) => /\d/.test(token.words)) ?? free[0] ?? writtenSpan(sentence);
  return { start, end };
}

// Makes the dialog's buttons move the ends of a span. Returns an object whose `span` is the one that is chosen.
function offerExtent(mark, span) {
  const [block, chosen] = [blockOf(mark), { span }];
  const tokens = tokensOf(block);
  const home = isAdded(mark) ? undefined : writtenSpan(mark);

  // An end that passes the other takes it along, so that a new mark can travel.
  function moved({ edge, step }) {
    const at = chosen.span[edge];
    const token = step > 0 ? tokens.find((each) => each[edge] > at) : tokens.findLast((each) => each[edge] < at);
    const next = token && { ...chosen.span, [edge]: token[edge] };
    const found = next && (next.start < next.end ? next : { start: token.start, end: token.end });
    return found && (!home || overlap(home, found)) ? found : undefined;
  }

  function show() {
    const displaced = displacedBy(mark, chosen.span).map((other) => `“${other.textContent}”`);
    const notes = [
      home && !isSameSpan(chosen.span, currentSpan(mark)) && "The words have changed, so check what they say.",
      displaced.length > 0 && `It takes the place of ${displaced.join(" and ")}.`,
    ];
    chosen.obstacle = staysPut(mark, chosen.span) ? "" : obstacleTo(block, { kind: mark.dataset.kind, ...chosen.span });
    byId("editor-text").replaceChildren(...inContext(block, chosen.span));
    byId("extent-note").textContent = chosen.obstacle || notes.filter(Boolean).join(" ");
    byId("editor-form").elements.save.disabled = Boolean(chosen.obstacle);
    // A button that is truly disabled would drop the keyboard's focus.
    for (const button of byId("extent").querySelectorAll("button")) button.ariaDisabled = !moved(button.dataset);
  }

  byId("extent").onclick = ({ target }) => {
    if (!target.dataset.edge) return;
    chosen.span = moved(target.dataset) ?? chosen.span;
    byId("editor").classList.add("edited");
    show();
  };
  show();
  return chosen;
}
