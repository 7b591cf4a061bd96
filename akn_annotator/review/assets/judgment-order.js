// The dialog for what the court did with an amount: its status, and whether it is an award, of whom and how often.
"use strict";

const ORDER_FORM = byId("order-form");
const ORDER_INPUTS = ORDER_FORM.elements;
const AWARD_DETAILS = ["payer", "period", "times"]; // Only an award has these.

function offerOrderLabel(amount, field) {
  const input = ORDER_INPUTS[field];
  if (field !== "times") {
    const classes = (SITE.taxonomies[field]?.classes ?? []).filter((entry) => entry.depth);
    input.replaceChildren(...classes.map((entry) => new Option(entry.label, entry.name)));
    input.parentElement.querySelector("small").textContent = standing(orderLabel(amount, field));
  }
  input.value = orderSays(amount, field);
}

// One mention stands for each sum that was ordered, so a second would add the sum again.
function doubleCountWarning(amount) {
  const other = mentionsOf(amount).find(isAward);
  if (!other) return "";
  const place = paragraphOf(blockOf(other)) ? ` in paragraph ${paragraphOf(blockOf(other))}` : "";
  return `“${other.textContent}”${place} is an award too, and the total adds both. If they are one sum, make only one an award.`;
}

function editOrder(amount) {
  const labels = Object.fromEntries(ORDER_FIELDS.map((field) => [field, orderLabel(amount, field)]));
  const { status, award, forget, undo, withdraw } = ORDER_INPUTS;
  const reviewed = ORDER_FIELDS.filter((field) => isReviewed(labels[field]));
  const isPending = Object.values(labels).some((label) => pending.has(label));
  const takenBack = (field) => (field === "times" ? withoutRows(labels.times) : rowsTakingBack(labels[field]));
  const hasDecided = (fields) => reviewed.some((field) => field !== "times" && fields.includes(field));

  function refresh(changed) {
    const isChosen = award.value === "true";
    for (const field of AWARD_DETAILS) ORDER_INPUTS[field].disabled = !isChosen;
    forget.parentElement.hidden = isChosen || !hasDecided(AWARD_DETAILS);
    const classes = SITE.taxonomies[changed.name]?.classes ?? [];
    byId("order-definition").textContent = classes.find((entry) => entry.name === changed.value)?.definition ?? "";
    byId("order-twice").textContent = isChosen ? doubleCountWarning(amount) : "";
  }

  function rowsFor(field) {
    const [label, was] = [ORDER_INPUTS[field].value.replace(/^0+/, ""), written(labels[field]).label];
    const isForgotten = forget.checked && reviewed.includes(field);
    if (ORDER_INPUTS[field].disabled) return isForgotten ? takenBack(field) : withoutRows(labels[field]);
    // A field is reviewed along with its amount's class, so a `times` of 1 that nobody changed is left alone.
    const isUnsaid = field === "times" && !was && label === UNSAID.times;
    if (isUnsaid || (label === was && reviewed.includes(field))) return withoutRows(labels[field]);
    return [rowFor(labels[field], { label })];
  }

  byId("order-text").replaceChildren(...inContext(blockOf(amount), currentSpan(amount)));
  const facts = dotted(className(current(amount).taxonomy, current(amount).label), worth(amount));
  byId("order-more").replaceChildren(linkButton(`Class and value: ${facts}`, () => edit(amount)));
  for (const field of ORDER_FIELDS) offerOrderLabel(amount, field);
  // Only a sum that was ordered can be an award, so each of the two follows the other.
  // A text's `change` would come as Save is pressed, and move the button from under the pointer.
  ORDER_FORM.oninput = ({ target }) => {
    if (target === award && award.value === "true") status.value = "Ordered";
    if (target === status && status.value !== "Ordered") award.value = "false";
    refresh(target);
  };
  forget.checked = false;
  refresh(status);
  undo.hidden = !isPending;
  withdraw.hidden = isPending || !hasDecided(ORDER_FIELDS);
  const finish = openDialog(byId("order-editor"), labels.status);
  status.focus();
  undo.onclick = () => finish(withoutRows(...Object.values(labels)));
  withdraw.onclick = () => finish(reviewed.flatMap(takenBack));
  ORDER_FORM.onsubmit = (event) => {
    event.preventDefault();
    finish(ORDER_FIELDS.flatMap(rowsFor));
  };
}
