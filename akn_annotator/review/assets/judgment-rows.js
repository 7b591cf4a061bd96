// Making the rows of corrections. The storage takes pairs of a key and a row, in which null removes the row.
//
// A row may have further rows under `also`, which are downloaded before it, and are kept and dropped with it.
"use strict";

let lastInstant = 0;

// The order of two rows is that of their times, so no two get the same.
function nextInstant() {
  lastInstant = Math.max(Date.now(), lastInstant + 1);
  return new Date(lastInstant).toISOString();
}

// Sorting the keys gives the order in which corrections were made, which is the order to apply them in.
const newKey = () => `${nextInstant()} ${Math.random()}`;

function placeOf(block, span) {
  if (!block) return { text: SUMMARY.title, paragraph: "", occurrence: SUMMARY.position, start: 0, end: 0 };
  const occurrence = Number(block.dataset.occurrence ?? 0);
  const [text, paragraph] = [quoteAt(block, span), block.textContent].map(plainText);
  return { text, paragraph, number: paragraphOf(block), occurrence, ...span };
}

function rowAt(subject, changes, span, key = newKey()) {
  const [was, block] = [written(subject), blockOf(subject)];
  const { page, cell: file, title, language, country, folder: collection } = SUMMARY;
  const seen = {
    label_was: was.label,
    value_was: was.value,
    currency_was: was.currency,
    reviewed_was: isReviewed(subject) ? "yes" : checkerOf(subject) ? "model" : "no",
    made: `${nextInstant()} ${key.split(".").pop()}`,
    anchor: anchorOf(block),
  };
  const source = { page, file, title, language, country, collection };
  return { ...source, ...placeOf(block, span), ...was, ...seen, decision: "confirm", ...changes };
}

// A subject keeps its key, so that a second thought replaces the first.
function rowFor(subject, changes, span = blockOf(subject) && currentSpan(subject)) {
  const key = pending.get(subject)?.key ?? subject.dataset.key ?? newKey();
  return [key, rowAt(subject, changes, span, key)];
}

const withoutRows = (...subjects) =>
  subjects.filter((each) => pending.has(each)).map((each) => [pending.get(each).key, null]);

// The fields and labels of a mark that a person may have decided. One who reviewed it may have removed a field.
const decidedOn = (mark) => [
  ...("reviewed" in mark.dataset ? fieldsOf(mark).map((field) => labelOn(mark, field)) : []),
  ...labelsOn(mark).filter((label) => !isField(label) && isReviewed(label)),
];

// `annotate` keeps each decision under the words that it was made for. One that is left there when its mark goes
// elsewhere would be reported on every run, or come back when a later one is taken back.
const withdrawalsFrom = (mark, subjects) =>
  subjects.map((each) => rowAt(each, { decision: "withdraw" }, writtenSpan(mark)));

function rowsMoving(mark, span) {
  if (isAdded(mark)) return [];
  const restated = (label) => {
    if (written(label).label) return [rowAt(label, {}, span)];
    return label.dataset.field === "times" ? [] : [rowAt(label, { decision: "reject" }, span)];
  };
  const decided = decidedOn(mark);
  return [...withdrawalsFrom(mark, [...[mark].filter(isReviewed), ...decided]), ...decided.flatMap(restated)];
}

// A row replaces a plugin's mark of its own kind. Any other in its way has to be rejected first.
function rowsDisplacing(other, kind) {
  if ("rejected" in other.dataset) return [];
  const isReplaced = other.dataset.kind === kind && !isReviewed(other);
  const rejection = isReplaced ? [] : [rowAt(other, { decision: "reject" }, writtenSpan(other))];
  return [...withdrawalsFrom(other, decidedOn(other)), ...rejection];
}

// The row that confirms or changes a mark, and puts it on these words.
function markRow(mark, changes, span = currentSpan(mark)) {
  if (staysPut(mark, span)) return rowFor(mark, changes, span);
  const own = { kind: mark.dataset.kind, ...span };
  const isInTheWay = (other) =>
    [writtenSpan(other), currentSpan(other)].every((at) => collide(own, { kind: other.dataset.kind, ...at }));
  const others = [...layoutOf(blockOf(mark)).spans.keys()].filter((other) => other !== mark && isMark(other));
  const displacing = others.filter(isInTheWay).flatMap((other) => rowsDisplacing(other, own.kind));
  const also = [...displacing, ...rowsMoving(mark, span)];
  return rowFor(mark, { ...changes, also }, span);
}

// The changes that reject a mark or take back its review, with all that was decided on it.
const rowsEnding = (mark, changes) => [
  rowFor(mark, { ...changes, also: withdrawalsFrom(mark, decidedOn(mark)) }, writtenSpan(mark)),
  ...withoutRows(...labelsOn(mark)),
];

function rowsTakingBack(subject, changes = {}) {
  const withdrawal = { decision: "withdraw", ...changes };
  if (isMark(subject)) return rowsEnding(subject, withdrawal);
  // Nothing shows whether a person set an award's `times`, so it goes back along with the award's period.
  const isPeriod = isOrderField(subject.dataset) && subject.dataset.field === "period";
  const times = isPeriod
    ? [existingLabel(subject.parentElement, "times")].filter((each) => each && isReviewed(each))
    : [];
  return [rowFor(subject, { ...withdrawal, also: withdrawalsFrom(subject.parentElement, times) })];
}
