// The blocks of a judgment's text: where each sentence and mark stands in its block, and drawing a block anew
// when a correction adds a mark or moves one. A span is {start, end}, in code points as in Python.
"use strict";

const SUMMARY = JSON.parse(byId("summary").textContent);
const TEXT = byId("text");
const BLOCKS = [...TEXT.querySelectorAll(".block")];

const isSentence = (node) => node.classList.contains("sentence");
const isMark = (node) => node.classList.contains("mark");
// A task's label or a field. It has no text, and stands inside its sentence or mark, or above the text.
const isLabel = (node) => node.classList.contains("label");
const labelsOn = (host) => [...host.children].filter(isLabel);

const overlap = (one, other) => one.start < other.end && other.start < one.end;
const encloses = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
const isSameSpan = (one, other) => one.start === other.start && one.end === other.end;
// The page has a line feed where the plain text has a line separator.
const plainText = (text) => text.replaceAll("\n", "\u2028");

const layouts = new WeakMap();
// A mark that another has displaced is out of the page, and so is one that is still being added.
const homeBlocks = new WeakMap();

function blockOf(node) {
  const own = node.nodeType === Node.TEXT_NODE || isLabel(node) ? node.parentElement : node;
  return homeBlocks.get(own) ?? own.closest(".block");
}

// A block as the XML has it: its characters, its sentences and marks, its stretches of one style, and its insets.
function layoutOf(block) {
  if (layouts.has(block)) return layouts.get(block);
  const layout = { characters: Array.from(block.textContent), spans: new Map(), pieces: [], insets: [] };
  let at = 0;
  function visit(node, styles) {
    if (node.nodeType === Node.TEXT_NODE) {
      layout.pieces.push({ start: at, end: (at += Array.from(node.data).length), styles });
    } else if (isSentence(node) || isMark(node)) {
      const span = { start: at };
      layout.spans.set(node, span);
      homeBlocks.set(node, block);
      for (const child of node.childNodes) visit(child, styles);
      span.end = at;
    } else if (node.matches(".note-place, .image-place")) layout.insets.push({ at, node });
    else for (const child of node.childNodes) visit(child, [...styles, node]);
  }
  for (const child of block.childNodes) visit(child, []);
  layout.drawn = [...layout.spans].filter(([node]) => isMark(node));
  layouts.set(block, layout);
  return layout;
}

const writtenSpan = (node) => layoutOf(blockOf(node)).spans.get(node);
const wordsAt = (block, { start, end }) => layoutOf(block).characters.slice(start, end).join("");
const piecesIn = (block, selector) =>
  layoutOf(block).pieces.filter(({ styles }) => styles.some((style) => style.matches(selector)));

// The words of a span, with struck text named as such, as `Document.quote` gives them.
function quoteAt(block, span) {
  let [quote, at] = ["", span.start];
  for (const piece of piecesIn(block, "del").filter((each) => overlap(each, span))) {
    const [start, end] = [Math.max(piece.start, at), Math.min(piece.end, span.end)];
    quote =
      quote && start === at ? quote.slice(0, -1) : `${quote}${wordsAt(block, { start: at, end: start })}[struck out: `;
    quote += `${wordsAt(block, { start, end })}]`;
    at = end;
  }
  return quote + wordsAt(block, { start: at, end: span.end });
}

function offsetIn(block, node, offset) {
  const before = new Range();
  before.setStart(block, 0);
  before.setEnd(node, offset);
  return Array.from(before.toString()).length;
}

function trimmedSpan(block, { start, end }) {
  const { characters } = layoutOf(block);
  while (start < end && !characters[start].trim()) start += 1;
  while (start < end && !characters[end - 1].trim()) end -= 1;
  return { start, end };
}

// The anchor of marks/anchors.py, for a block or else for the judgment itself.
function anchorOf(block) {
  const index = BLOCKS.indexOf(block);
  const side = (step) =>
    Array.from({ length: SITE.form.neighbours }, (_, at) => BLOCKS[index + step * (at + 1)]?.dataset.key ?? "-");
  const isEqual = (other) => other.dataset.key === block.dataset.key && other.textContent === block.textContent;
  const equals = block ? BLOCKS.filter(isEqual).length : 1;
  return [SUMMARY.signature, equals, block?.dataset.row ?? "-", ...side(-1), ...side(1)].join(" ");
}

// A list's items have letters, bullets or figures in brackets.
const isParagraphNumber = (number = "") => /^\[?\d[\d.]*\]?$/.test(number);

// The number of the paragraph that holds a block, or "" if it has none.
function paragraphOf(block) {
  const isNumbered = (each) => isParagraphNumber(each.dataset.number) && !each.closest(".inset");
  const found = BLOCKS.slice(0, BLOCKS.indexOf(block) + 1).findLast(isNumbered);
  return found?.closest("section") === block.closest("section") ? found.dataset.number.replace(/\.$/, "") : "";
}

function styledText(block, piece, span) {
  const [start, end] = [Math.max(piece.start, span.start), Math.min(piece.end, span.end)];
  return piece.styles.reduceRight(
    (inner, style) => {
      const copy = style.cloneNode();
      if (start > piece.start) for (const name of ["id", "data-first"]) copy.removeAttribute(name);
      if (end < piece.end) copy.removeAttribute("data-last");
      copy.append(inner);
      return copy;
    },
    wordsAt(block, { start, end }),
  );
}

// `annotate` joins the sentences that a mark crosses. Until then, the first of them takes the whole mark.
function sentencesAround(block, marks) {
  const own = [...layoutOf(block).spans].filter(([node]) => isSentence(node));
  const sentences = own.map(([node, span]) => [node, { ...span }]);
  for (const [, mark] of marks) {
    const [first, ...later] = sentences.map(([, span]) => span).filter((span) => overlap(span, mark));
    if (first) Object.assign(first, { start: Math.min(first.start, mark.start), end: Math.max(first.end, mark.end) });
    for (const span of later) span.start = Math.min(mark.end, span.end);
  }
  return sentences.filter(([, span]) => span.start < span.end);
}

// Draw a block with these marks, each a pair of an element and a span. Of equal spans, the outer comes first.
function drawBlock(block, marks) {
  const layout = layoutOf(block);
  const isDrawn = ([node, span]) => layout.drawn.some(([own, at]) => own === node && isSameSpan(at, span));
  if (marks.length === layout.drawn.length && marks.every(isDrawn)) return;
  layout.drawn = marks;
  const waiting = [...sentencesAround(block, marks), ...marks].sort(
    ([, a], [, b]) => a.start - b.start || b.end - a.end,
  );
  const [insets, focused] = [[...layout.insets], document.activeElement];
  function fill(parent, span) {
    const children = [];
    let at = span.start;
    const addTextUpTo = (end) => {
      for (const piece of layout.pieces.filter((each) => at < end && overlap(each, { start: at, end }))) {
        while (insets[0]?.at <= Math.max(piece.start, at)) children.push(insets.shift().node);
        children.push(styledText(block, piece, { start: at, end }));
      }
    };
    while (waiting.length && waiting[0][1].start < span.end) {
      const [node, inner] = waiting.shift();
      addTextUpTo(inner.start);
      children.push(fill(node, inner));
      at = inner.end;
    }
    addTextUpTo(span.end);
    parent.replaceChildren(...children, ...labelsOn(parent));
    return parent;
  }
  fill(block, { start: 0, end: layout.characters.length }).append(...insets.map(({ node }) => node));
  if (block.contains(focused)) focused.focus({ preventScroll: true });
}
