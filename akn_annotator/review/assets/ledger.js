// The overview's arithmetic. Totals are exact, and are only ever taken within one taxonomy and one currency.
"use strict";

const SUMS = [];
for (const judgment of JUDGMENTS) {
  judgment.year = /^\d{4}/.exec(judgment.date)?.[0] ?? "";
  judgment.words = searchable(
    [judgment.title, judgment.court, judgment.file, judgment.date, ...judgment.parties].join(" "),
  );
  for (const [index, value, currency, roles, anchor, mentions] of judgment.sums) {
    const { taxonomy, path, label } = CLASSES[index];
    const ledger = `${currency} ${taxonomy}`;
    SUMS.push({ judgment, ledger, path, label, value, number: Number(value), roles, anchor, mentions });
  }
}
// Sorted once, so that every group drawn from them has its median in the middle.
SUMS.sort((a, b) => a.number - b.number);
const LEDGERS = new Map([...Map.groupBy(SUMS, (sum) => sum.ledger)].sort((a, b) => b[1].length - a[1].length));

const fractionOf = (value) => value.split(".")[1] ?? "";
// One place more than any value has, so that a median halves exactly.
const PLACES = SUMS.reduce((most, sum) => Math.max(most, fractionOf(sum.value).length), 0) + 1;
const units = (sum) => (sum.units ??= BigInt(sum.value.split(".")[0] + fractionOf(sum.value).padEnd(PLACES, "0")));

function decimal(scaled) {
  const digits = (scaled < 0n ? -scaled : scaled).toString().padStart(PLACES + 1, "0");
  return `${scaled < 0n ? "-" : ""}${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`;
}

const MEASURES = {
  total: (sums) => decimal(sums.reduce((total, sum) => total + units(sum), 0n)),
  median: (sums) => decimal((units(sums[(sums.length - 1) >> 1]) + units(sums[sums.length >> 1])) / 2n),
  count: (sums) => String(sums.length),
};

function searchable(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

// The judgments and sums that meet the filters. A chart ignores its own filter, so that it can be changed there.
function matching(state, ignored) {
  const words = searchable(state.search).split(/\s+/);
  const fits = (judgment, facet) => facet === ignored || state[facet] === null || judgment[facet] === state[facet];
  for (const judgment of JUDGMENTS) {
    judgment.fits =
      fits(judgment, "year") && fits(judgment, "court") && words.every((word) => judgment.words.includes(word));
  }
  const sums = (LEDGERS.get(state.ledger) ?? []).filter(
    (sum) =>
      sum.judgment.fits &&
      (!state.role || sum.roles.includes(state.role)) &&
      (!state.class || sum.path.includes(state.class)),
  );
  const asksForSums = state.role || state.class;
  const judgments = asksForSums ? [...new Set(sums.map((sum) => sum.judgment))] : JUDGMENTS.filter((one) => one.fits);
  return { sums, judgments };
}
