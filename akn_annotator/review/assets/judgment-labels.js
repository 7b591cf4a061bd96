// What a sentence, a mark or a label says: in the XML, and with the corrections that have not reached the XML yet.
"use strict";

const pending = new Map(); // From an element to its row among the stored corrections.

const DECLARED = SITE.declared; // From declared.py.
// An amount's labels from these tasks are shown and corrected together, on a page that has awards.
const ORDER_FIELDS = byId("order") ? ["status", "award", "payer", "period", "times"] : [];
const isOrderField = ({ kind, field }) => kind === "amount" && ORDER_FIELDS.includes(field);
const hasOrder = (mark) =>
  ORDER_FIELDS.length > 0 && mark.matches('.mark[data-kind="amount"]') && current(mark).decision !== "reject";
// A field has a text that is typed, whereas a task's label is chosen from a taxonomy.
const isField = (node) => isLabel(node) && !node.dataset.taxonomy;
const isAdded = (mark) => mark.classList.contains("added");

// A kind that no plugin declares goes by the name of its element.
const elementOf = (kind) => DECLARED.kinds[kind]?.element ?? kind;
// A report may be written without the plugin that says how its kind nests.
const mayHold = (outer, inner) =>
  DECLARED.kinds[outer] && DECLARED.kinds[inner]
    ? DECLARED.kinds[outer].holds.includes(inner)
    : ![inner, "amount"].includes(outer);
const staysPut = (mark, span) => !isAdded(mark) && isSameSpan(writtenSpan(mark), span);

// Whether two marks, each with a kind and a span, overlap without nesting as their kinds allow.
function collide(one, other) {
  const holds = (outer, inner) => encloses(outer, inner) && mayHold(outer.kind, inner.kind);
  return overlap(one, other) && !holds(one, other) && !holds(other, one);
}

// What the XML says.
function written(subject) {
  const { label = "", value = "", currency = "", confidence = "", kind = "sentence", field = "" } = subject.dataset;
  const usual = SUMMARY.taxonomies[isSentence(subject) ? "role" : kind] ?? DECLARED.kinds[kind]?.taxonomy;
  const taxonomy = subject.dataset.taxonomy ?? (field ? "" : (usual ?? ""));
  const decision = "rejected" in subject.dataset ? "reject" : "";
  return { kind, field, taxonomy, label, value, currency, confidence, decision };
}

const current = (subject) => pending.get(subject) ?? written(subject);

// A label stands wherever its sentence or mark does.
function currentSpan(subject) {
  if (isLabel(subject)) return currentSpan(subject.parentElement);
  const { start, end } = pending.get(subject) ?? writtenSpan(subject);
  return { start, end };
}

// Whether the XML has a person's decision here. A field is reviewed along with its mark.
const isReviewed = (subject) =>
  isField(subject)
    ? "label" in subject.dataset && "reviewed" in subject.parentElement.dataset
    : "reviewed" in subject.dataset || "rejected" in subject.dataset;

// The name of the language model whose decision the XML has here, if there is one.
const checkerOf = (subject) => (isField(subject) ? subject.parentElement : subject).dataset.checked;

// A mark that climbed to the root of its taxonomy has a confidence of 100% only because that says nothing.
const isUnsure = (mark) =>
  "best" in mark.dataset && SITE.taxonomies[mark.dataset.taxonomy]?.classes[0].name === mark.dataset.label;

function standing(subject) {
  if (pending.has(subject)) return pending.get(subject).decision === "withdraw" ? "taken back" : "corrected";
  if ("reviewed" in subject.dataset) return "reviewed";
  if ("checked" in subject.dataset) return `checked by ${subject.dataset.checked}`;
  if (isUnsure(subject)) return "unsure";
  return subject.dataset.confidence ? percent(subject.dataset.confidence) : "";
}

// Where a task judges each class by itself, the two answers for one class.
const verdicts = (label) => ["", "not "].map((denial) => denial + label.replace(/^not /, ""));

const existingLabel = (host, field) => labelsOn(host).find((label) => label.dataset.field === field);

// A label or a field that the XML lacks gets an element too, so that a correction has something to stand on.
function labelOn(host, field, taxonomy) {
  const facts = { "data-kind": written(host).kind, "data-field": field, "data-taxonomy": taxonomy || undefined };
  return existingLabel(host, field) ?? host.appendChild(element("span", { class: "label", hidden: "", ...facts }));
}

// The text of a label or a field, or "" if there is none.
function saidOf(host, field) {
  const now = existingLabel(host, field) && current(existingLabel(host, field));
  return now && now.decision !== "reject" ? now.label : "";
}

// The declared tasks that label such a target, each as its name and its taxonomy.
const tasksFor = (target) =>
  Object.entries(DECLARED.tasks)
    .filter(([, task]) => task.target === target)
    .map(([name, task]) => [name, SUMMARY.taxonomies[name] ?? task.taxonomy]);

// The fields that a mark has, and those that its kind declares.
const fieldsOf = (mark) => [
  ...new Set([
    ...Object.keys(DECLARED.kinds[mark.dataset.kind]?.fields ?? {}),
    ...labelsOn(mark)
      .filter(isField)
      .map((label) => label.dataset.field),
  ]),
];
