// The dialog in which a reviewer confirms, changes or rejects one sentence, mark or label, or adds a mark.
"use strict";

const EDITOR_FORM = byId("editor-form");
const EDITOR_INPUTS = EDITOR_FORM.elements;

const withArticle = (noun) => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

function offerClasses(subject) {
  const { taxonomy, label, kind, field } = current(subject);
  const [select, all] = [EDITOR_INPUTS.label, SITE.taxonomies[taxonomy]?.classes ?? []];
  // A taxonomy's root says nothing. It is offered only where a mark may be of no known class, as an amount may.
  const top = kind === "sentence" || field || (kind === "citation" && label !== all[0]?.name) ? 1 : 0;
  const classes = subject.dataset.verdict
    ? verdicts(label).map((name) => ({ name, label: className(taxonomy, name), depth: top }))
    : all.filter((entry) => entry.depth >= top);
  select.replaceChildren(
    ...classes.map((entry) => new Option("\u2003".repeat(entry.depth - top) + entry.label, entry.name)),
  );
  select.value = label || (top ? "" : classes[0]?.name);
  select.disabled = select.parentElement.hidden = byId("definition").hidden = isMark(subject) && classes.length < 2;
  select.onchange = () => {
    byId("definition").textContent = classes.find((entry) => entry.name === select.value)?.definition ?? "";
  };
  select.onchange();
  byId("label-name").textContent = field || (kind === "sentence" ? "Role" : "Class");
}

// Links to what else can be corrected on the subject.
function moreAbout(subject) {
  if (isLabel(subject) || (isAdded(subject) && !pending.has(subject)) || current(subject).decision === "reject")
    return [];
  const { kind, value } = current(subject);
  for (const [task, taxonomy] of tasksFor(kind)) labelOn(subject, task, taxonomy);
  const labels = labelsOn(subject).filter((label) => !isField(label) && !isOrderField(label.dataset));
  const named = (label) =>
    `${capitalised(label.dataset.field)}: ${className(label.dataset.taxonomy, current(label).label) || "none"}`;
  const adding = (own) => () => edit(newMark(blockOf(subject), own), firstUnmarked(subject));
  return [
    ...(hasOrder(subject) ? [linkButton(`Status and award: ${orderInWords(subject)}`, () => editOrder(subject))] : []),
    ...labels.map((label) => linkButton(named(label), () => edit(label))),
    ...Object.keys(isSentence(subject) ? DECLARED.kinds : {}).map((own) =>
      linkButton(`Add ${withArticle(own)}`, adding(own)),
    ),
    ...(kind === "citation" && isWebAddress(value) ? [sourceLink(value)] : []),
  ];
}

// The pending rows of a mark's labels, made again for where the mark now stands, and later than the mark's own.
function movedLabels(mark, span, except) {
  const labels = labelsOn(mark).filter((label) => pending.has(label) && !except.includes(label));
  return labels.map((label) => {
    const { label: name, decision, also } = pending.get(label);
    return rowFor(label, { label: name, decision, also }, span);
  });
}

// The parts of the dialog that only a mark has. Returns the functions that give the rows of each button.
function markRows(mark, span) {
  const [extent, fields, mentions] = [offerExtent(mark, span), offerFields(mark), offerMentions(mark)];
  const said = () => ({ label: EDITOR_INPUTS.label.value, ...fields.values() });
  const reviewedMentions = () =>
    liveAmounts().filter(
      (other) => other !== mark && isOneSum(mark, other) && isReviewed(other) && !pending.has(other),
    );
  if (mark.dataset.kind === "amount") EDITOR_FORM.oninput = () => mentions.update(said());
  EDITOR_INPUTS.everywhere.checked = true;
  EDITOR_INPUTS.everywhere.parentElement.hidden = EDITOR_INPUTS.withdraw.hidden || !reviewedMentions().length;

  function save() {
    const own = markRow(mark, said(), extent.span);
    const displaced = displacedBy(mark, extent.span);
    return [
      own,
      ...fields.rowsAt(extent.span),
      ...movedLabels(mark, extent.span, fields.labels()),
      ...mentions.rows(said().label, own[0]),
      ...displaced.flatMap((other) => withoutRows(other, ...labelsOn(other))),
    ];
  }

  function undo() {
    const { key } = pending.get(mark);
    const followers = [...pending].filter(([, row]) => row.follows === key).map(([other]) => other);
    const along = isAdded(mark) ? labelsOn(mark) : fields.labels();
    const others = isAdded(mark) ? [] : movedLabels(mark, writtenSpan(mark), along);
    return [...withoutRows(mark, ...along, ...followers), ...others];
  }

  function withdraw() {
    const own = rowsTakingBack(mark);
    const others = EDITOR_INPUTS.everywhere.checked ? reviewedMentions() : [];
    return [...own, ...others.flatMap((other) => rowsTakingBack(other, { follows: own[0][0] }))];
  }

  const reject = () => rowsEnding(mark, { decision: "reject" });
  return { save, undo, reject, withdraw };
}

function labelRows(subject) {
  const block = blockOf(subject);
  const host = isLabel(subject) ? subject.parentElement : subject;
  const quotation =
    block && isMark(host)
      ? inContext(block, currentSpan(host))
      : [block ? quoteAt(block, currentSpan(host)) : SUMMARY.title];
  byId("editor-text").replaceChildren(...quotation);
  byId("fields").replaceChildren();
  byId("extent-note").textContent = "";
  EDITOR_INPUTS.everywhere.parentElement.hidden = true;
  EDITOR_INPUTS.save.disabled = false;
  return {
    save: () => [rowFor(subject, { label: EDITOR_INPUTS.label.value })],
    undo: () => withoutRows(subject),
    withdraw: () => rowsTakingBack(subject),
  };
}

// Opens the dialog of a sentence, a mark or a label. With a span, a mark is offered on those words.
function edit(subject, span) {
  if (isOrderField(subject.dataset)) return editOrder(subject.parentElement);
  if (isField(subject)) {
    edit(subject.parentElement);
    return EDITOR_INPUTS[`field-${subject.dataset.field}`].focus();
  }
  const { kind, field, decision } = current(subject);
  const { label, reject, undo, withdraw } = EDITOR_INPUTS;
  const isNew = isAdded(subject) && !pending.has(subject);
  byId("editor-title").textContent = isNew ? `Add ${withArticle(kind)}` : capitalised(field || kind);
  byId("editor-was").textContent = explanation(subject);
  byId("extent").hidden = !isMark(subject);
  byId("mentions").hidden = true;
  byId("editor-more").replaceChildren(...moreAbout(subject));
  reject.hidden = !isMark(subject) || isAdded(subject) || decision === "reject" || "rejected" in subject.dataset;
  undo.hidden = !pending.has(subject);
  withdraw.hidden = pending.has(subject) || !isReviewed(subject);
  offerClasses(subject);
  EDITOR_FORM.oninput = null;
  const rows = isMark(subject) ? markRows(subject, span ?? currentSpan(subject)) : labelRows(subject);
  if (!withdraw.hidden && isMark(subject) && labelsOn(subject).some((each) => !isField(each) && isReviewed(each))) {
    byId("editor-was").append(" Taking it back takes back its reviewed labels too.");
  }
  const finish = openDialog(byId("editor"), subject, span);
  byId("editor").classList.toggle("edited", Boolean(span));
  for (const button of [reject, undo, withdraw]) button.onclick = () => finish(rows[button.name]());
  EDITOR_FORM.onsubmit = (event) => {
    event.preventDefault();
    finish(rows.save());
  };
  (label.disabled ? byId("fields").querySelector("input, select") : label).focus();
}
