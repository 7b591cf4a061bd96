// The other mentions of a sum. Totals count a repeated sum once only while its mentions agree on a class, so a
// change of class is offered for all of them.
"use strict";

const MENTION_CONTEXT = 28;

const liveAmounts = () =>
  [...TEXT.querySelectorAll('.mark[data-kind="amount"]')].filter((mark) => current(mark).decision !== "reject");
const isSameMoney = (one, other) =>
  Boolean(one.value && one.currency) && one.currency === other.currency && figure(one.value) === figure(other.value);

// Whether distinct_sums of corpus/sums.py took the two for one sum, and neither's figure has been corrected since.
const isOneSum = (mark, other, money = current(mark)) =>
  "sum" in mark.dataset &&
  mark.dataset.sum === other.dataset.sum &&
  isSameMoney(money, written(mark)) &&
  isSameMoney(current(other), written(other));

// The amounts that are, or may be, the same sum as a mark that has this value and currency.
const mentionsOf = (mark, money = current(mark)) =>
  liveAmounts().filter(
    (other) => other !== mark && (isOneSum(mark, other, money) || isSameMoney(money, current(other))),
  );

function mentionBox(other, isChecked) {
  const [block, { taxonomy, label }] = [blockOf(other), current(other)];
  const box = element("input", { type: "checkbox", checked: isChecked ? "" : undefined });
  const place = dotted(paragraphOf(block) && `Paragraph ${paragraphOf(block)}`, className(taxonomy, label));
  const words = element(
    "span",
    { class: "words", dir: "auto" },
    ...inContext(block, currentSpan(other), MENTION_CONTEXT),
  );
  return element("label", { class: "check" }, box, element("div", {}, words, element("small", {}, place)));
}

// Lists the mentions that would disagree with what the dialog says. `update` takes that, and `rows` gives the
// corrections of the mentions that are ticked.
function offerMentions(mark) {
  const boxes = new Map();
  let shown = [];

  function update(said) {
    const was = current(mark);
    const isChanged = said.label !== was.label || !isSameMoney(said, was);
    shown = isChanged ? mentionsOf(mark, said).filter((other) => current(other).label !== said.label) : [];
    for (const other of shown.filter((each) => !boxes.has(each))) {
      // An equal figure that was counted apart may be another sum, as a fine is beside costs.
      const wasOneSum =
        isOneSum(mark, other, said) ||
        (isSameMoney(said, was) && current(other).label === was.label && pending.has(other));
      boxes.set(other, mentionBox(other, wasOneSum));
    }
    byId("mentions").hidden = !shown.length;
    const [list, wanted] = [byId("mentions").querySelector("div"), shown.map((other) => boxes.get(other))];
    const isListed = wanted.length === list.children.length && wanted.every((box) => box.parentElement === list);
    if (!isListed) list.replaceChildren(...wanted);
  }

  // A row `follows` the one for whose sake it was made, and is undone with it.
  function rows(label, key) {
    const ticked = shown.filter((other) => boxes.get(other).querySelector("input").checked);
    return ticked.map((other) => {
      const { value, currency } = current(other);
      return markRow(other, { label, value, currency, follows: pending.has(other) ? pending.get(other).follows : key });
    });
  }

  return { update, rows };
}
