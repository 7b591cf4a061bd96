// Bar charts made of buttons, each with its name and figure as text. A chart is also the way to set its filter.
"use strict";

const FIRST_BARS = 7;
const UNSTATED = {
  outcome: "No outcome given",
  court: "Court not stated",
  division: "Division not stated",
  year: "No date",
};
const OUTCOME_ORDER = ["Granted", "Partly", "Dismissed", "Inadmissible", "Other"];
const PAYER_NAMES = {
  applicant: "Applicant pays",
  respondent: "Respondent pays",
  other: "Someone else pays",
  unknown: "Payer not known",
};
const chartsInFull = new Set();

const outcomeName = (name) => (name ? (CORPUS.outcomes.get(name) ?? name) : UNSTATED.outcome);
const payerName = (payer) => (Object.hasOwn(PAYER_NAMES, payer) ? PAYER_NAMES[payer] : payer);

// Tab stops once among the holder's buttons, however many there are. The arrow keys do the rest.
function oneTabStop(holder) {
  const buttons = [...holder.querySelectorAll("button")];
  const enter = (chosen) => buttons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
  enter(buttons.findLast((button) => button.ariaPressed === "true") ?? buttons[0]);
  for (const button of buttons) button.onfocus = () => enter(button);
  holder.onkeydown = (event) => {
    const at = buttons.indexOf(event.target);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    buttons[next]?.focus();
  };
}

// A scale says what a chart's bars measure: `items(filter to ignore)`, `of(item)` for an item's judgment, and `size`.
function judgmentScale(found) {
  const size = (judgments) => ({ value: String(judgments.length), told: counted(judgments.length, "judgment") });
  return { items: found.judgments, of: (judgment) => judgment, size };
}

function moneyScale(found, ledger, measure, noun) {
  const items = (ignored) => found.entries(ignored).filter((entry) => entry.kind.ledger === ledger && isLumpSum(entry));
  const size = (entries) => {
    const [value, doubtful] = [MEASURES[measure](entries), noun === "award" ? entries.filter(isInDoubt) : []];
    const amount = measure === "count" ? "" : `${measure} ${figure(value)} ${currencyOf(ledger)}, `;
    const doubt = doubtful.length ? `, ${counted(judgmentsAmong(doubtful), "doubtful judgment")}` : "";
    const share = measure === "total" ? MEASURES.total(doubtful) / value : doubtful.length / entries.length;
    return { value, told: amount + counted(entries.length, noun) + doubt, doubt: doubtful.length ? share || 1 : 0 };
  };
  return { items, of: (entry) => entry.judgment, size };
}

// A bar has `name`, `changes` for the state, `isChosen`, what a scale's `size` gives, and any `parts` below it.
function drawBars(holder, bars, update) {
  const longest = bars.reduce((most, bar) => Math.max(most, Math.abs(bar.value)), 0) || 1;
  const isChosen = (bar) => bar.isChosen || bar.parts?.some(isChosen);
  const isCut = bars.length > FIRST_BARS + 1 && !chartsInFull.has(holder.id);
  const buttons = (bar, depth = 0, within = holder.id) => {
    const attributes = {
      type: "button",
      class: `bar${bar.doubt ? " in-doubt" : ""}`,
      title: bar.told,
      "aria-label": `${bar.name}: ${bar.told}`,
      "aria-pressed": bar.isChosen,
      "data-key": `${within}/${bar.name}`,
      "data-tone": bar.tone,
      "--depth": depth,
      "--share": Math.min(Math.abs(bar.value) / longest, 1),
      "--doubt": bar.doubt ?? 0,
      onclick: () => update(bar.changes),
    };
    const texts = [
      element("span", { class: "name" }, bar.name),
      element("span", { class: "value" }, figure(bar.value)),
    ];
    const below = (bar.parts ?? []).flatMap((part) => buttons(part, depth + 1, attributes["data-key"]));
    return [element("button", attributes, ...texts, element("i")), ...below];
  };
  const shown = isCut ? bars.filter((bar, at) => at < FIRST_BARS || isChosen(bar)) : bars;
  holder.replaceChildren();
  for (const bar of shown) holder.append(...buttons(bar));
  if (bars.length > FIRST_BARS + 1) {
    const onclick = () => {
      if (!chartsInFull.delete(holder.id)) chartsInFull.add(holder.id);
      drawBars(holder, bars, update);
      holder.lastChild.focus();
    };
    holder.append(
      element(
        "button",
        { type: "button", class: "more", onclick },
        isCut ? `Show all ${figure(bars.length)}` : "Show fewer",
      ),
    );
  }
  if (!bars.length) holder.append(element("p", { class: "note" }, "None"));
  oneTabStop(holder);
}

const largestFirst = (bars) => bars.sort((a, b) => b.value - a.value || a.name.localeCompare(b.name));

// A bar for each value of one filter. Choosing the chosen bar clears the filter.
function barsBy(filter, items, keyOf, nameOf, state, scale) {
  return [...Map.groupBy(items, keyOf)].map(([key, own]) => {
    const isChosen = state[filter] === key;
    return { key, own, name: nameOf(key), isChosen, changes: { [filter]: isChosen ? null : key }, ...scale.size(own) };
  });
}

function factBars(fact, state, scale, items = scale.items(MISS[fact])) {
  const nameOf = fact === "outcome" ? outcomeName : (key) => key || UNSTATED[fact];
  return barsBy(fact, items, (item) => scale.of(item)[fact], nameOf, state, scale);
}

// Two levels of classes are always shown, and deeper ones on the way to the chosen class.
function classBars(state, scale, entries = scale.items(MISS.class), depth = 1) {
  const label = (name) => className(taxonomyOf(state.ledger), name);
  const bars = [...Map.groupBy(entries, (entry) => entry.kind.path[depth])].map(([name, own]) => {
    // Sums that have no more specific class get a bar too, so that the bars add up.
    const [key, exact] = name ? [name, null] : [own[0].kind.path.at(-1), "yes"];
    const isChosen = state.class === key && state.exact === exact;
    const isOpen = name && (depth === 1 || own.some((entry) => entry.kind.path.includes(state.class, depth)));
    const parts =
      isOpen && own.some((entry) => entry.kind.path[depth + 1]) ? classBars(state, scale, own, depth + 1) : [];
    const changes = isChosen ? { class: null, exact: null } : { class: key, exact };
    return {
      name: name ? label(name) : unspecifiedName(label(key), depth === 1),
      isChosen,
      changes,
      parts,
      ...scale.size(own),
    };
  });
  return largestFirst(bars);
}

const unspecifiedName = (label, isRoot) => (isRoot ? "No class" : `${label}, unspecified`);

const CHARTS = {
  outcome(state, scale) {
    const place = ({ key }) => (key ? OUTCOME_ORDER.indexOf(key) : OUTCOME_ORDER.length);
    const bars = factBars("outcome", state, scale).sort((a, b) => place(a) - place(b));
    return bars.map((bar) => ({ ...bar, tone: bar.key }));
  },
  payer: (state, scale) =>
    largestFirst(barsBy("payer", scale.items(MISS.payer), (award) => award.terms.payer, payerName, state, scale)),
  class: classBars,
  court: (state, scale) =>
    largestFirst(factBars("court", state, scale)).map((bar) => {
      const isDivided = bar.isChosen && bar.own.some((item) => scale.of(item).division);
      const parts = isDivided ? largestFirst(factBars("division", state, scale, bar.own)) : [];
      return { ...bar, changes: { ...bar.changes, division: null }, parts };
    }),
  year: (state, scale) => factBars("year", state, scale).sort((a, b) => b.key - a.key),
};
