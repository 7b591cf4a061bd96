// The inputs for a mark's value, currency and fields. Each refuses what `annotate` would refuse or misread.
"use strict";

const CITATION_URN = "urn:akn-annotator:citation:";

function numberFault(text) {
  if (!/^-?\d{1,40}([.,]\d{1,40})?$/.test(text)) return "Write digits without thousands separators, like 1234.50.";
  if (!/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return "";
  return `That can be read two ways. Write ${text.replace(/[.,]/, "")}, or ${text}0 for a fraction.`;
}

const isDate = (text) => /^(?!0000)\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
const tidyNumber = (text) => text.replace(",", ".").replace(/^(-?)0+(?=\d)/, "$1");

// How each type is typed. The first five are the types of fields, by their names in Python.
const INPUT_TYPES = {
  str: {},
  int: { fault: (text) => (/^-?\d{1,18}$/.test(text) ? "" : "Write a whole number."), tidy: tidyNumber },
  bool: { choices: { "": "Not said", true: "Yes", false: "No" } },
  Decimal: { fault: numberFault, tidy: tidyNumber, inputmode: "decimal" },
  date: { fault: (text) => (isDate(text) ? "" : "Write the date as YYYY-MM-DD.") },
  range: { choices: { "": "Neither", from: "The lower", to: "The upper" } },
  address: { fault: (text) => (isWebAddress(text) ? "" : "Write an address that starts with https://.") },
  currency: {
    fault: (text) =>
      SITE.form.currencies.includes(text.toUpperCase()) ? "" : `${text} is not the code of a currency.`,
    tidy: (text) => text.toUpperCase(),
    list: "currencies",
  },
};

// Returns the input, whose `said()` gives its text as it is stored. What the XML has is accepted as it is.
function addInput(holder, { name, title, type, now, was, isRequired }) {
  const { fault = () => "", tidy = String, choices, ...attributes } = INPUT_TYPES[type];
  const input = choices
    ? element(
        "select",
        { name },
        ...Object.entries({ [now]: now, ...choices }).map(([key, text]) => new Option(text, key)),
      )
    : element("input", { name, spellcheck: "false", ...attributes });
  const typed = () => input.value.replace(/[\s\p{Cc}]+/gu, " ").trim();
  input.value = now;
  input.said = () => (typed() === was ? was : tidy(typed()));
  input.check = () => {
    const missing = isRequired ? `Give the ${title.toLowerCase()}.` : "";
    input.setCustomValidity(typed() ? (typed() === was ? "" : fault(typed())) : missing);
  };
  input.ariaRequired = Boolean(isRequired);
  input.addEventListener("input", input.check);
  input.check();
  holder.append(element("label", { class: type }, element("span", {}, title), input));
  return input;
}

// The judgment's own currencies come first.
function listCurrencies() {
  const own = [...TEXT.querySelectorAll("[data-currency]")].map((mark) => mark.dataset.currency);
  const codes = new Set([...own, ...SITE.form.currencies]);
  byId("currencies").replaceChildren(...[...codes].map((code) => new Option(code)));
}

// As `citation_urn` of marks/kinds.py.
function citationUrn(identifier) {
  const escaped = (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return CITATION_URN + (encodeURIComponent(identifier).replace(/[!'()*]/g, escaped) || "unresolved");
}

// An address that was made from one identifier would lead to the wrong authority under another.
function followIdentifier(identifier, address) {
  const first = [identifier.said(), address.value];
  const known = [...TEXT.querySelectorAll('.mark[data-kind="citation"]')].map((each) => [
    worth(each),
    current(each).value,
  ]);
  let isTyped = false;
  address.addEventListener("input", () => (isTyped = true));
  identifier.addEventListener("input", () => {
    if (isTyped) return;
    const found = [first, ...known].find(([name, own]) => name === identifier.said() && isWebAddress(own));
    address.value = found?.[1] ?? "";
  });
}

function addValueInputs(holder, mark) {
  const [was, now] = [written(mark), current(mark)];
  const common = (name) => ({ name, now: now[name], was: was[name] });
  if (was.kind === "citation") {
    const shown = now.value.startsWith(CITATION_URN) ? "" : now.value;
    return { value: addInput(holder, { ...common("value"), now: shown, title: "Web address", type: "address" }) };
  }
  const type = { quantity: "Decimal", date: "date" }[elementOf(was.kind)] ?? "str";
  const isNew = !was.label; // A mark that was rejected has lost its value.
  const needsValue = ["quantity", "date", "ref"].includes(elementOf(was.kind));
  const value = addInput(holder, {
    ...common("value"),
    title: "Value",
    type,
    isRequired: was.value || (isNew && needsValue),
  });
  if (was.kind !== "amount" || mark.dataset.unit) return { value };
  listCurrencies();
  const isRequired = was.currency || isNew;
  return {
    value,
    currency: addInput(holder, { ...common("currency"), title: "Currency", type: "currency", isRequired }),
  };
}

// Fills the dialog with a mark's inputs. Returns functions that give what they say.
function offerFields(mark) {
  const [holder, kind] = [byId("fields"), mark.dataset.kind];
  const names = fieldsOf(mark).filter((field) => !isOrderField({ kind, field }));
  // An amount's fields say how it is counted. Few amounts have any, so they are folded away.
  const isFolded = kind === "amount" && !names.some((field) => saidOf(mark, field));
  const folded = element("div", { class: "fields three" });
  const addField = (field) => {
    const type = kind === "amount" && field === "range" ? field : (DECLARED.kinds[kind]?.fields[field] ?? "str");
    const was = existingLabel(mark, field)?.dataset.label ?? "";
    const facts = { name: `field-${field}`, title: fieldName(field), type, now: saidOf(mark, field), was };
    return [field, addInput(kind === "amount" ? folded : holder, facts)];
  };
  holder.replaceChildren();
  const inputs = new Map(names.map(addField));
  const { value, currency } = addValueInputs(holder, mark);
  if (folded.children.length) {
    const summary = element("summary", {}, "Totals, ranges and other fields");
    const details = holder.appendChild(element("details", { open: isFolded ? undefined : "" }, summary, folded));
    details.addEventListener("invalid", () => (details.open = true), true);
  }
  const identifier = kind === "citation" && inputs.get("identifier");
  if (identifier) followIdentifier(identifier, value);

  function address() {
    const was = written(mark).value;
    const isUntouched =
      was.startsWith(CITATION_URN) &&
      (!identifier || identifier.said() === existingLabel(mark, "identifier")?.dataset.label);
    return value.said() || (isUntouched ? was : citationUrn(identifier ? identifier.said() : ""));
  }

  function rowsAt(span) {
    return [...inputs].flatMap(([field, input]) => {
      const label = labelOn(mark, field);
      if (input.said() === written(label).label) return withoutRows(label);
      return [rowFor(label, input.said() ? { label: input.said() } : { decision: "reject" }, span)];
    });
  }

  const values = () => ({ value: kind === "citation" ? address() : value.said(), currency: currency?.said() ?? "" });
  return { values, rowsAt, labels: () => names.map((field) => labelOn(mark, field)) };
}
