// The judgments, their awards, sums and authorities, and exact arithmetic on money.
// A ledger is one currency in one taxonomy. No total reaches across two of them.
"use strict";

// Filled in by `loadFacts`, with all that data-facts.js holds.
const CORPUS = {};

function loadFacts() {
  return dataFiles.load("data-facts", (facts) => {
    Object.assign(dataFiles.versions, facts.versions);
    Object.assign(CORPUS, facts, { judgments: judgmentsOf(facts), outcomes: new Map(facts.outcomes) });
    CORPUS.kinds = facts.kinds.map(([index, currency, sums]) => {
      const found = facts.classes[index];
      return { ...found, currency, sums, ledger: `${currency} ${found.taxonomy}` };
    });
    CORPUS.awards = entriesOf(
      facts.awards,
      facts.terms.map(([payer, period]) => ({ payer, period })),
    );
    for (const award of CORPUS.awards) (award.judgment.awards ??= []).push(award);
    CORPUS.ledgers = rankedLedgers();
    CORPUS.hasAwards = CORPUS.judgments.some((judgment) => judgment.total);
  });
}

function judgmentsOf({ judgments: columns, courts, outcomes, byTitle }) {
  const years = [""];
  const judgments = columns.date.map((date, number) => {
    const [{ name, division }, doubtful] = [courts[columns.court[number]], columns.doubtful[number]];
    const [outcome, , isUncertain] = outcomes[columns.outcome[number]];
    const year = Math.floor(date / 10_000);
    return {
      number,
      date,
      year: (years[year] ??= String(year)),
      court: name,
      division,
      outcome,
      isUncertain,
      total: doubtful === null ? "" : doubtful ? "Doubtful" : "Sure",
      awards: null,
      titleRank: 0,
      misses: 0,
    };
  });
  byTitle.forEach((number, rank) => (judgments[number].titleRank = rank));
  return judgments;
}

// Awards or sums, in ascending order. `value` is a decimal as text, or null for an award that no total adds.
function entriesOf(columns, terms) {
  return columns.value.map((value, row) => ({
    judgment: CORPUS.judgments[columns.judgment[row]],
    place: columns.place[row],
    kind: CORPUS.kinds[columns.kind[row]],
    terms: terms[columns.terms[row]],
    value,
    units: null,
    misses: 0,
  }));
}

// The ledger with the most awards comes first.
function rankedLedgers() {
  const counts = new Map(CORPUS.kinds.map((kind) => [kind.ledger, { awards: 0, sums: 0 }]));
  for (const kind of CORPUS.kinds) counts.get(kind.ledger).sums += kind.sums;
  for (const { kind } of CORPUS.awards) if (kind.currency) counts.get(kind.ledger).awards += 1;
  return [...counts].sort(([, a], [, b]) => b.awards - a.awards || b.sums - a.sums).map(([ledger]) => ledger);
}

const currencyOf = (ledger) => ledger.slice(0, ledger.indexOf(" "));
const taxonomyOf = (ledger) => ledger.slice(ledger.indexOf(" ") + 1);

// The taxonomy is named only where the currency alone would be ambiguous.
function ledgerName(ledger) {
  const isShared = CORPUS.ledgers.some((other) => other !== ledger && currencyOf(other) === currencyOf(ledger));
  return (currencyOf(ledger) || "No currency") + (isShared ? ` (${taxonomyOf(ledger)})` : "");
}

function loadSums() {
  return dataFiles.load("data-sums", ({ sums, said, parts, divided }) => {
    const entries = entriesOf(sums, said);
    return { entries, said, parts, spent: divided.filter((row) => Number(entries[row].value) === 0) };
  });
}

// A judgment's citations are the places from `starts[number]` up to the next judgment's.
function loadCitations() {
  return dataFiles.load("data-citations", (table) => {
    const starts = new Uint32Array(table.counts.length + 1);
    table.counts.forEach((count, number) => (starts[number + 1] = starts[number] + count));
    return { ...table, starts };
  });
}

// Promises a judgment's names and sentences, as ledger.py gives them.
async function textsOf({ number }) {
  const file = Math.floor(number / CORPUS.rowsAFile);
  return (await dataFiles.load(file ? `data-${file + 1}` : "data"))[number % CORPUS.rowsAFile];
}

// One place more than a value can have, so that a median halves exactly.
const MONEY_PLACES = 11;

function unitsOf(entry) {
  if (entry.units !== null) return entry.units;
  const [whole, fraction = ""] = entry.value.split(".");
  return (entry.units = BigInt(whole + fraction.slice(0, MONEY_PLACES - 1).padEnd(MONEY_PLACES, "0")));
}

function decimalOf(units) {
  const digits = (units < 0n ? -units : units).toString().padStart(MONEY_PLACES + 1, "0");
  return `${units < 0n ? "-" : ""}${digits.slice(0, -MONEY_PLACES)}.${digits.slice(-MONEY_PLACES)}`;
}

// Each takes entries that have values, in ascending order, and gives a decimal as text.
const MEASURES = {
  total: (entries) => decimalOf(entries.reduce((total, entry) => total + unitsOf(entry), 0n)),
  median: (entries) =>
    decimalOf((unitsOf(entries[(entries.length - 1) >> 1]) + unitsOf(entries[entries.length >> 1])) / 2n),
  count: (entries) => String(entries.length),
};

const isLumpSum = (entry) => entry.value !== null;
const isInDoubt = (entry) => entry.judgment.total === "Doubtful";
const judgmentsAmong = (entries) => new Set(entries.map((entry) => entry.judgment)).size;
