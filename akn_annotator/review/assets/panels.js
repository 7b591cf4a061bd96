// The answers at the top of each view: what was decided, who pays how much, and on what authority.
"use strict";

const AUTHORITY_GROUPS = { Case: "Cases", Legislation: "Legislation" };

const panelNote = (...children) => element("p", { class: "note" }, ...children);
const doubtFlag = (words = "Doubtful") => element("strong", { class: "doubt-flag" }, words);
const actionLink = (words, key, onclick) =>
  element("button", { type: "button", class: "link", "data-key": key, onclick }, words);

function totalLine(awards, ledger) {
  const figures = [
    element("span", { id: "total" }, figure(MEASURES.total(awards))),
    " ",
    element("small", {}, ledgerName(ledger)),
  ];
  return element("p", { class: `headline${awards.some(isInDoubt) ? " in-doubt" : ""}` }, ...figures);
}

function doubtLine(awards, ledger, state, update) {
  const doubtful = awards.filter(isInDoubt);
  if (!doubtful.length) return "";
  const share = doubtful.length === awards.length ? "All" : `${figure(MEASURES.total(doubtful))} ${currencyOf(ledger)}`;
  const words = ` ${share} of it, in ${counted(judgmentsAmong(doubtful), "judgment")}. `;
  const choices = [
    ["Show those", "Doubtful"],
    ["Leave them out", "Sure"],
  ].filter(() => state.total === null);
  const links = choices.map(([name, total]) => actionLink(name, `total ${total}`, () => update({ total })));
  return element("p", { id: "doubt" }, doubtFlag(), words, element("span", {}, ...links));
}

// What a reader must know before quoting the total.
function leftOut(awards, judgments) {
  const rates = awards.filter((award) => award.terms.period).length;
  const unread = awards.filter((award) => !isLumpSum(award)).length - rates;
  const unknown = judgments.filter((judgment) => !judgment.total).length;
  const missed = judgments.filter((judgment) => judgment.total === "Doubtful" && !judgment.awards).length;
  const omitted = [
    rates && counted(rates, "periodic payment"),
    unread && `${counted(unread, "award")} without a readable value`,
    missed && `${counted(missed, "doubtful judgment")} in which no award was found`,
    unknown && `${counted(unknown, "judgment")} annotated without awards`,
  ].filter(Boolean);
  return omitted.length ? element("p", { id: "left-out", class: "note" }, `In no total: ${omitted.join("; ")}.`) : "";
}

// Each currency has a total of its own. The chosen one comes first, unless nothing is ordered in it.
function moneyAnswer(state, found, update, mayShowOther) {
  if (!CORPUS.hasAwards) {
    return {
      parts: [
        panelNote(
          "These judgments were annotated without awards. Run annotate and report again to see what was ordered.",
        ),
      ],
    };
  }
  const all = found.entries();
  const ledgers = Map.groupBy(all.filter(isLumpSum), (award) => award.kind.ledger);
  const shown =
    ledgers.has(state.ledger) || !mayShowOther ? state.ledger : CORPUS.ledgers.find((each) => ledgers.has(each));
  const awards = ledgers.get(shown);
  const others = CORPUS.ledgers
    .filter((each) => each !== shown && ledgers.has(each))
    .flatMap((ledger) => {
      const words = `${figure(MEASURES.total(ledgers.get(ledger)))} ${ledgerName(ledger)}`;
      const flag = ledgers.get(ledger).some(isInDoubt) ? [" ", doubtFlag()] : [];
      return element(
        "span",
        {},
        actionLink(words, `ledger ${ledger}`, () => update({ ledger })),
        ...flag,
      );
    });
  const rest = [
    others.length ? element("div", { id: "other-totals" }, "Counted apart:", element("div", {}, ...others)) : "",
    leftOut(all, found.judgments()),
  ];
  if (!awards)
    return {
      parts: [
        element("p", { class: "nothing" }, `No lump sum was found${others.length ? ` in ${ledgerName(shown)}` : ""}.`),
      ],
      rest,
    };
  const basis = `${counted(awards.length, "award")} in ${counted(judgmentsAmong(awards), "judgment")}`;
  const median = element("p", { id: "basis" }, `${basis}, with a median of ${figure(MEASURES.median(awards))}`);
  return { shown, parts: [totalLine(awards, shown), median, doubtLine(awards, shown, state, update)], rest };
}

function drawOutcomePanel(state, found, update) {
  drawBars(byId("outcomes"), CHARTS.outcome(state, judgmentScale(found)), update);
  const uncertain = found.judgments().filter((judgment) => judgment.isUncertain).length;
  byId("uncertain").textContent = uncertain ? `The outcome is uncertain in ${counted(uncertain, "judgment")}.` : "";
}

function drawMoneyPanel(state, found, update) {
  const { shown, parts, rest = [] } = moneyAnswer(state, found, update, true);
  const payers = element("div", { id: "payers", role: "group", "aria-label": "Payers" });
  if (shown) drawBars(payers, CHARTS.payer(state, moneyScale(found, shown, "total", "award")), update);
  byId("money").replaceChildren(...parts, payers, ...rest);
}

// A case has its name before its citation. A number that nobody reads gives way to the words that judgments print.
function authorityName({ name, title, kind }) {
  if (!title) return [name];
  return kind === "Case" ? [element("cite", {}, title), " ", element("span", { class: "identifier" }, name)] : [title];
}

async function leadingAuthorities(judgments) {
  if (judgments.length === CORPUS.judgments.length) return CORPUS.authorities.leading;
  const { ids, described, kindOf } = authoritiesOf(judgments, await loadCitations());
  return [...Map.groupBy(ids, kindOf).values()].flatMap((own) => own.slice(0, CORPUS.authorities.each).map(described));
}

function drawAuthorityPanel(authorities, state, update) {
  const button = (authority) => {
    const isChosen = state.cites === authority.name;
    const attributes = {
      type: "button",
      class: "bar",
      "aria-pressed": isChosen,
      "data-key": `cites ${authority.name}`,
    };
    const count = element(
      "span",
      { class: "value", title: counted(authority.count, "judgment") },
      figure(authority.count),
    );
    const onclick = () => update({ cites: isChosen ? null : authority.name });
    return element(
      "button",
      { ...attributes, onclick },
      element("span", { class: "name" }, ...authorityName(authority)),
      count,
    );
  };
  const byKind = Map.groupBy(authorities, (authority) => authority.kind);
  const usual = Object.keys(AUTHORITY_GROUPS).filter((kind) => byKind.has(kind));
  const groups = usual.length ? usual.map((kind) => [kind, byKind.get(kind)]) : [...byKind];
  const group = ([kind, own]) => [
    element("h3", { class: "eyebrow" }, AUTHORITY_GROUPS[kind] ?? kind),
    ...own.map(button),
  ];
  byId("most-cited").replaceChildren(
    ...(groups.length ? groups.flatMap(group) : [panelNote("No citation was found.")]),
  );
  oneTabStop(byId("most-cited"));
}

// The opening of each view other than that of the judgments.
const LEADS = {
  awards(state, found, update) {
    const { parts, rest = [] } = moneyAnswer(state, found, update, false);
    return [
      element("div", {}, element("h2", { class: "eyebrow" }, "Total ordered"), ...parts),
      element("div", {}, ...rest),
    ];
  },
  authorities: () => [
    panelNote(
      "The cases and legislation that these judgments cite, by the number of judgments. Choose one to list them.",
    ),
  ],
  figures(state, found) {
    const sums = found.entries().filter((sum) => sum.kind.ledger === state.ledger);
    const count = `${counted(sums.length, "figure")}${state.ledger ? ` in ${ledgerName(state.ledger)}` : ""}`;
    const caution =
      "They include claims, prices, limits, alternatives and other cases’ figures, so a total of them would mean" +
      " nothing. A sum that one judgment repeats is listed once.";
    const basis = element(
      "p",
      { id: "basis", class: "nothing" },
      `${count}, in ${counted(judgmentsAmong(sums), "judgment")}`,
    );
    return [element("div", {}, basis, panelNote(caution))];
  },
};
