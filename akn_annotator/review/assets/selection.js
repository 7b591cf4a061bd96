// What the filters select. Sums are counted by the rule in docs/query.md, "How sums are counted".
"use strict";

// Each judgment and entry records the filters that it misses, so that a chart can ignore its own filter.
const MISS = { other: 1, court: 2, year: 4, outcome: 8, class: 16, payer: 32, money: 64 };

// Promises the data that the filters need.
async function dataFor(state) {
  const [hits, sums, citations] = await Promise.all([
    searchFor(state.search),
    state.view === "figures" ? loadSums() : null,
    state.cites !== null || state.view === "authorities" ? loadCitations() : null,
  ]);
  return { hits, sums, citations };
}

// Returns a function that gives the place of a judgment's citation of the chosen authority, or -1.
function citationFinder({ cites, role }, { names, starts, cited, roles, roleSets }) {
  const wanted = cites.toLowerCase();
  const authority = names.findIndex((name) => name.length === wanted.length && name.toLowerCase() === wanted);
  return ({ number }) => {
    for (let at = starts[number]; at < starts[number + 1]; at++) {
      if (cited[at] === authority && (role === null || roleSets[roles[at]].includes(role))) return at - starts[number];
    }
    return -1;
  };
}

function testJudgments(state, hits, findCitation) {
  const differs = (wanted, own) => wanted !== null && wanted !== own;
  for (const each of CORPUS.judgments) {
    const isLeftOut = (hits && !hits[each.number]) || differs(state.total, each.total) || findCitation?.(each) < 0;
    each.misses =
      (isLeftOut ? MISS.other : 0) |
      (differs(state.court, each.court) || differs(state.division, each.division) ? MISS.court : 0) |
      (differs(state.year, each.year) ? MISS.year : 0) |
      (differs(state.outcome, each.outcome) ? MISS.outcome : 0);
  }
}

const isSaidAs = (state, status, role) => (state.status ?? status) === status && (state.role ?? role) === role;

// The sums with a selected mention, less the parts of any of them, with its parts in place of a divided total.
function countedSums(state, { entries, said, parts, spent }) {
  const selected = new Set(said.filter((pairs) => pairs.some((pair) => isSaidAs(state, ...pair))));
  const isCovered = Uint8Array.from(entries, (sum) => selected.has(sum.terms));
  const isAdded = isCovered.slice();
  for (const [part, totals, divides] of parts) {
    if (!totals.some((row) => isCovered[row])) continue;
    isCovered[part] = true;
    isAdded[part] = divides.some((row) => isAdded[row]);
  }
  for (const row of spent) isAdded[row] = false;
  return entries.filter((_, row) => isAdded[row]);
}

// A judgment misses `money` if a filter asks for an award or a sum that it lacks.
function testEntries(state, entries) {
  const fits = ({ path }) => (state.exact ? path.at(-1) === state.class : path.includes(state.class));
  const kinds = new Set(CORPUS.kinds.filter((kind) => state.class === null || fits(kind)));
  const asks = state.class !== null || state.payer !== null;
  if (asks) for (const judgment of CORPUS.judgments) judgment.misses |= MISS.money;
  for (const entry of entries) {
    entry.misses =
      (kinds.has(entry.kind) ? 0 : MISS.class) |
      (state.payer === null || state.payer === entry.terms.payer ? 0 : MISS.payer);
    if (!entry.misses) entry.judgment.misses &= ~MISS.money;
  }
}

// Applies the filters. `judgments` and `entries` each take the filter to ignore, if any. The entries are the awards,
// or in the view of figures the distinct sums.
function applyFilters(state, { hits, sums, citations }) {
  const findCitation = state.cites === null ? undefined : citationFinder(state, citations);
  const entries = sums ? countedSums(state, sums) : CORPUS.awards;
  testJudgments(state, hits, findCitation);
  testEntries(state, entries);
  return {
    hits,
    citations,
    findCitation,
    judgments: (ignored = 0) => CORPUS.judgments.filter((judgment) => !(judgment.misses & ~ignored)),
    entries: (ignored = 0) =>
      entries.filter((entry) => !((entry.misses | entry.judgment.misses) & ~(ignored | MISS.money))),
  };
}

// The authorities that these judgments cite, the most cited first, each with the latest judgment that cites it.
function authoritiesOf(judgments, { names, titles, kinds, kindNames, starts, cited }) {
  const [counts, latest] = [new Uint32Array(names.length), new Uint32Array(names.length)];
  for (const { number, date } of judgments) {
    for (let at = starts[number]; at < starts[number + 1]; at++) {
      const id = cited[at];
      if (!counts[id]++ || date > CORPUS.judgments[latest[id]].date) latest[id] = number;
    }
  }
  const ids = [];
  counts.forEach((count, id) => count && ids.push(id));
  const described = (id) => {
    const judgment = CORPUS.judgments[latest[id]];
    const place = cited.indexOf(id, starts[judgment.number]) - starts[judgment.number];
    return { id, name: names[id], title: titles[id], kind: kindNames[kinds[id]], count: counts[id], judgment, place };
  };
  return { ids: ids.sort((a, b) => counts[b] - counts[a] || a - b), described, kindOf: (id) => kindNames[kinds[id]] };
}
