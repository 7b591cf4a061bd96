// Laying the stored corrections over a judgment's page: finding what each row is about, and telling which of them
// have reached the XML.
"use strict";

const addedMarks = new Map(); // From a row's key to the element of the mark that it adds.

function newMark(block, kind, key = newKey()) {
  const mark = element("span", { class: "mark added", "data-kind": kind, "data-key": key });
  homeBlocks.set(mark, block);
  addedMarks.set(key, mark);
  return mark;
}

// The marks of a block as the corrections leave them, each with its kind and span. A correction displaces what
// it collides with, as it will in the XML.
function marksIn(block) {
  const added = [...addedMarks.values()].filter((mark) => blockOf(mark) === block && pending.has(mark));
  const all = [...layoutOf(block).spans.keys(), ...added].filter(isMark);
  const age = (mark) => (staysPut(mark, currentSpan(mark)) ? "" : pending.get(mark).made);
  const placed = all.map((mark) => ({ mark, kind: mark.dataset.kind, made: age(mark), ...currentSpan(mark) }));
  const kept = placed.filter((own) => !placed.some((other) => other.made > own.made && collide(own, other)));
  return kept.sort((a, b) => a.start - b.start || b.end - a.end || mayHold(b.kind, a.kind) - mayHold(a.kind, b.kind));
}

function blockFor(row, blocksByText) {
  // If the judgment has been edited since, a cell is told from its equals by its row.
  const inRow = (found) => !row.anchor || (found.dataset.row ?? "-") === row.anchor.split(" ")[2];
  const equals = blocksByText.get(row.paragraph)?.filter(inRow) ?? [];
  return equals.find((found) => Number(found.dataset.occurrence ?? 0) === row.occurrence) ?? equals[0];
}

function judgmentLabelFor(row) {
  const isAbout = ({ dataset }) =>
    dataset.field === row.field && (!dataset.verdict || verdicts(dataset.label).includes(row.label));
  return [...document.querySelectorAll(".caption .label")].find(isAbout);
}

function writtenAt(row, block, fits) {
  const own = [...layoutOf(block).spans].filter(([node, span]) => written(node).kind === row.kind && fits(span, row));
  return own.map(([node]) => node);
}

// The sentence, mark or label that a row is about. A mark that no other row claims may have been moved by this one.
function subjectFor(row, block) {
  if (row.kind === "judgment") return judgmentLabelFor(row);
  if (!block) return undefined;
  const [exact] = writtenAt(row, block, isSameSpan);
  if (row.kind === "sentence") {
    // A corrected sentence may since have been joined to its neighbour.
    const host = exact ?? writtenAt(row, block, encloses).find((each) => row.field || isReviewed(each));
    if (row.field) return host && labelOn(host, row.field, row.taxonomy);
    return exact ?? (host?.dataset.label === row.label ? host : undefined);
  }
  if (row.field) {
    const hosts = marksIn(block).filter((each) => each.kind === row.kind && overlap(each, row));
    return hosts.length === 1 ? labelOn(hosts[0].mark, row.field, row.taxonomy) : undefined;
  }
  if (exact || row.decision === "withdraw") return exact;
  const moved = writtenAt(row, block, overlap).find((mark) => !pending.has(mark));
  return addedMarks.get(row.key) ?? moved ?? newMark(block, row.kind, row.key);
}

function isApplied(row, subject) {
  if (!subject) return row.decision === "withdraw";
  const now = written(subject);
  if (isField(subject)) {
    const isMarkReviewed = "reviewed" in subject.parentElement.dataset;
    if (row.decision === "withdraw") return !isMarkReviewed || now.label !== row.label_was;
    return isMarkReviewed && now.label === (row.decision === "reject" ? "" : row.label);
  }
  if (row.decision === "withdraw") return !isReviewed(subject);
  if (isMark(subject) && !staysPut(subject, row)) return false;
  if (row.decision === "reject" || now.decision === "reject") return row.decision === now.decision;
  const isNumber = (name) => name === "value" && elementOf(row.kind) === "quantity";
  const says = (name, text = "") => (isNumber(name) ? figure(row.value) === figure(text) : row[name] === text);
  // Another reviewer may have changed what this one left alone, and a new identifier changes a citation's address.
  const given = ["label", "value", "currency"].filter((name) => row[name]);
  const changed = given.filter((name) => !says(name, row[`${name}_was`]));
  const decided = changed.length ? changed : given.filter((name) => name !== "value" || row.kind !== "citation");
  return isReviewed(subject) && decided.every((name) => says(name, now[name]));
}

// Fill `pending` from the stored rows. Returns the keys of the rows that have reached the XML.
function matchRows(rows) {
  const blocksByText = Map.groupBy(rows.length ? BLOCKS : [], (block) => plainText(block.textContent));
  const located = rows.map((row) => [row, blockFor(row, blocksByText)]);
  // Rows that fit a mark exactly choose first. Labels come last, since one may be on a mark that is added.
  const turn = ([row, block]) => (row.field ? 2 : block && writtenAt(row, block, isSameSpan).length ? 0 : 1);
  const applied = [];
  pending.clear();
  for (const [row, block] of located.sort((a, b) => turn(a) - turn(b))) {
    const subject = subjectFor(row, block);
    if (isApplied(row, subject)) applied.push(row.key);
    else if (subject) pending.set(subject, row);
  }
  return applied;
}

// Show what is pending in the text, and restore the subjects that were pending before.
function drawPending(before) {
  const subjects = new Set([...before, ...pending.keys()]);
  for (const block of new Set([...subjects].filter(isMark).map(blockOf))) {
    const marks = marksIn(block).map(({ mark, start, end }) => [mark, { start, end }]);
    drawBlock(block, marks);
  }
  for (const subject of subjects) {
    paint(subject);
    if (isField(subject)) paint(subject.parentElement);
  }
}
