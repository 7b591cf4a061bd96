// The words of the small tags that follow marks in the text. The style sheet shows them from `data-tag`.
"use strict";

const UNSAID = { status: "", award: "false", payer: "unknown", period: "once", times: "1" };
const UNCERTAIN = 0.8; // As SURE_ENOUGH of totals.py.
const PLAIN_SIGNS = { GBP: "£", EUR: "€" };
const FIELD_NAMES = { hasMultipleEnumeration: "Is a total", partOf: "Part of the total", range: "End of a range" };

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const fieldName = (field) => FIELD_NAMES[field] ?? capitalised(field);
const orderLabel = (amount, field) => labelOn(amount, field, field === "times" ? "" : field);
const orderSays = (amount, field) => saidOf(amount, field) || UNSAID[field];
const isAward = (amount) => hasOrder(amount) && orderSays(amount, "award") === "true";

function worth(mark) {
  const { kind, value, currency } = current(mark);
  if (kind === "citation") return saidOf(mark, "identifier");
  const shown = kind === "amount" ? (value ? figure(value) : "no value") : value;
  return [shown, currency || mark.dataset.unit || (kind === "amount" && value && "in no currency")]
    .filter(Boolean)
    .join("\u00a0");
}

// A tag need not repeat "£1,500" as "1,500 GBP". It does say how anything less plain was read.
function isReadPlainly(mark) {
  const { value, currency } = current(mark);
  const words = mark.textContent.replace(/\s|\.00$/g, "");
  const isWritten = (sign) => [value, figure(value)].some((digits) => sign + digits === words);
  return Boolean(currency) && [PLAIN_SIGNS[currency], currency].some(isWritten);
}

function orderInWords(amount) {
  const [status, , payer, period, times] = ORDER_FIELDS.map((field) => orderSays(amount, field));
  if (!isAward(amount)) return status ? className("status", status) : "No status";
  return dotted(
    "Award",
    times !== UNSAID.times && `${times} times`,
    period !== UNSAID.period && className("period", period).toLowerCase(),
    payer !== UNSAID.payer && `${className("payer", payer).toLowerCase()} pays`,
  );
}

const orderLabels = (amount) => labelsOn(amount).filter((label) => isOrderField(label.dataset));

// The status's element shows all five labels, and leaves out those that go without saying.
function paintOrder(amount) {
  const [tag, award] = ["status", "award"].map((field) => orderLabel(amount, field));
  const corrected = orderLabels(amount).find((label) => pending.has(label));
  const mayBeAward = !isAward(amount) && !corrected && Number(award.dataset.confidence ?? 1) < UNCERTAIN;
  const decisive = corrected ?? (isAward(amount) ? award : tag);
  const state = mayBeAward ? `${percent(1 - award.dataset.confidence)} that it is an award` : standing(decisive);
  const checker = !corrected && !checkerOf(decisive) && orderLabels(amount).find((label) => label.dataset.checked);
  for (const label of orderLabels(amount)) label.hidden = label !== tag || !hasOrder(amount);
  tag.classList.add("order");
  tag.classList.toggle("award", isAward(amount));
  tag.classList.toggle("corrected", Boolean(corrected));
  tag.classList.toggle("checked", !corrected && Boolean(checker || checkerOf(decisive)));
  tag.dataset.tag = dotted(orderInWords(amount), state, checker && `${checker.dataset.field} ${standing(checker)}`);
}

function paintLabel(label) {
  const { kind, field, taxonomy, label: name, decision } = current(label);
  const said = decision === "reject" ? "" : field === "partOf" ? figure(name) : className(taxonomy, name);
  if (kind === "judgment") {
    label.dataset.tag = dotted(standing(label), "Edit");
    return;
  }
  const isShownByMark = kind === "citation" && field === "identifier";
  label.hidden = isShownByMark || !(said || pending.has(label));
  const title = isField(label) ? fieldName(field).toLowerCase() : field;
  label.dataset.tag = dotted(
    said === "true" && isField(label) ? title : `${title}: ${said || "none"}`,
    standing(label),
  );
}

function paint(subject) {
  if (isOrderField(subject.dataset)) return paintOrder(subject.parentElement);
  subject.classList.toggle("corrected", pending.has(subject));
  subject.classList.toggle("checked", !pending.has(subject) && "checked" in subject.dataset);
  if (isLabel(subject)) return paintLabel(subject);
  const { taxonomy, label, decision } = current(subject);
  if (isSentence(subject)) {
    subject.dataset.role = "struck" in subject.dataset && !pending.has(subject) && !isReviewed(subject) ? "" : label;
    if (pending.has(subject) || isReviewed(subject) || checkerOf(subject)) subject.dataset.state = standing(subject);
    else if (subject.dataset.state) delete subject.dataset.state;
    return;
  }
  if (ORDER_FIELDS.length && subject.dataset.kind === "amount") paintOrder(subject);
  const [name, isRejected] = [className(taxonomy, label), decision === "reject"];
  subject.classList.toggle("rejected", isRejected);
  subject.dataset.tag = isRejected
    ? "rejected"
    : dotted(name, !isReadPlainly(subject) && worth(subject), standing(subject));
  subject.dataset.brief = isRejected ? "rejected" : name;
}
