// The overview's list: of judgments, awards, figures or authorities. Only one page of it is loaded and shown.
"use strict";

const PAGE_ROWS = 25;
const NAMES_A_SIDE = 3;
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

const rowNote = (...children) => element("small", {}, ...children);
const rowCell = (name, ...children) => element("td", { class: name }, ...children);
const pageLink = (texts, anchor) => `judgments/${texts.page}${anchor ? `#${anchor}` : ""}`;

function partiesOf({ parties, sides }) {
  const groups = Map.groupBy(parties, (_, at) => sides[at] ?? "");
  const side = ([role, names]) => {
    const more = names.length > NAMES_A_SIDE + 1 ? ` and ${names.length - NAMES_A_SIDE} more` : "";
    const listed = (more ? names.slice(0, NAMES_A_SIDE) : names).join("; ") + more;
    return element("span", {}, ...(role ? [element("b", {}, role), " "] : []), element("bdi", {}, listed), " ");
  };
  return element("p", { class: "parties" }, ...[...groups].map(side));
}

// With `isRepeated`, the row's title leads to the same place, so Tab passes the sentence by.
function quoted(texts, quote, isRepeated = false) {
  const [anchor, before, words, after] = quote ?? [];
  if (!before && !words) return "";
  const attributes = {
    href: pageLink(texts, anchor),
    "data-key": `${texts.page} ${anchor} quote`,
    tabindex: isRepeated ? -1 : undefined,
  };
  const link = element("a", attributes, before, words ? element("mark", {}, words) : "", after);
  return element("blockquote", { dir: "auto", lang: texts.language }, link);
}

// The cells that name a judgment, in every list but that of the authorities.
function judgmentCells(judgment, texts, found, anchor) {
  const attributes = {
    href: pageLink(texts, anchor),
    class: "title",
    dir: "auto",
    "data-key": `${texts.page} ${anchor ?? ""}`,
  };
  const file = SITE.sharedFiles.includes(texts.file) ? `${texts.collection}/${texts.file}` : texts.file;
  const day = judgment.date ? DAY.format(new Date(texts.date)) : "";
  const inHeader = found.hits?.[judgment.number] === IN_HEADER && "found in its header";
  const court = judgment.court + (judgment.division && ` (${judgment.division})`);
  return [
    rowCell("judgment", element("a", attributes, texts.title)),
    rowCell("court", court),
    rowCell("reference", dotted(day, texts.citedAs[0], file !== texts.title && file, inHeader)),
  ];
}

function outcomeOf({ outcome }) {
  if (!outcome) return "";
  const name = element("span", { class: "outcome", "data-tone": outcome.name }, outcome.label);
  if (!outcome.isUncertain) return element("div", {}, name, rowNote(outcome.standing ?? ""));
  return element("div", { class: "uncertain" }, name, rowNote("Uncertain"), rowNote(outcome.standing));
}

const moneyLine = (words, isDoubtful) => element("div", { class: `money${isDoubtful ? " in-doubt" : ""}` }, words);
const doubtOf = (texts) =>
  texts.doubtful ? element("p", { class: "doubt" }, doubtFlag(), " ", texts.doubt ?? "") : "";

// An award as the judgment states it, such as "2 × 200 GBP a week".
function awardInWords({ each, written, times, period, quote }) {
  const sum = each && written ? `${figure(each)} ${written}` : `“${quote[2]}”`;
  return (times === "1" ? "" : `${figure(times)} × `) + sum + (period ? ` a ${period}` : "");
}

// All that a judgment ordered, whatever the filters, with a line for each currency and payer.
function orderOf(judgment, texts) {
  if (!judgment.total) return [rowNote("Annotated without awards")];
  const lumps = Map.groupBy(
    (judgment.awards ?? []).filter(isLumpSum).reverse(),
    (award) => `${award.kind.currency} ${award.terms.payer}`,
  );
  const line = (words, ...notes) => element("div", {}, moneyLine(words, texts.doubtful), rowNote(dotted(...notes)));
  const total = (own) => {
    const words = `${figure(MEASURES.total(own))} ${own[0].kind.currency}`;
    return line(words, payerName(own[0].terms.payer), own.length > 1 && counted(own.length, "award"));
  };
  const apart = texts.awards.filter((award) => !isLumpSum(award));
  const lines = [
    ...[...lumps.values()].map(total),
    ...apart.map((award) => line(awardInWords(award), payerName(award.payer))),
    ...(texts.rates ? [rowNote(counted(texts.rates, "periodic payment"))] : []),
  ];
  if (lines.length) return [...lines, rowNote(texts.standing ? `Total: ${texts.standing}` : "")];
  return [element("div", { class: "no-sum" }, "No sum found"), rowNote(texts.standing ?? "")];
}

async function judgmentRow(judgment, state, found) {
  const texts = await textsOf(judgment);
  const award = judgment.awards?.findLast((each) => !each.misses);
  const shown = found.findCitation
    ? texts.cites[found.findCitation(judgment)]
    : (texts.awards[award?.place] ?? texts.outcome);
  return [
    ...judgmentCells(judgment, texts, found),
    rowCell("details", partiesOf(texts), quoted(texts, shown?.quote), doubtOf(texts)),
    rowCell("verdict", outcomeOf(texts)),
    rowCell("amount", ...orderOf(judgment, texts)),
  ];
}

async function awardRow({ judgment, place, kind, value }, state, found) {
  const texts = await textsOf(judgment);
  const award = texts.awards[place];
  const [stated, total] = [award.times && awardInWords(award), value && `${figure(value)} ${kind.currency}`];
  const payer = element("div", {}, payerName(award.payer), rowNote(award.payerStanding ?? ""));
  return [
    ...judgmentCells(judgment, texts, found, award.quote[0]),
    rowCell("details", partiesOf(texts), quoted(texts, award.quote, true), doubtOf(texts)),
    rowCell("verdict", payer, element("div", {}, classLabel(kind))),
    rowCell(
      "amount",
      moneyLine(total || stated, texts.doubtful),
      rowNote(total && stated !== total ? (stated ?? "") : ""),
      rowNote(award.standing ?? ""),
    ),
  ];
}

const classLabel = (kind) => (kind.path.length > 1 ? kind.label : unspecifiedName(kind.label, true));

async function figureRow({ judgment, place, kind, value }, state, found) {
  const texts = await textsOf(judgment);
  const sum = texts.sums[place];
  // A part may be counted for a selected total, without a selected mention of its own.
  const said = sum.said.find((each) => isSaidAs(state, each.status, each.role)) ?? sum.said[0];
  const status = said.status
    ? element("div", {}, className("status", said.status), rowNote(said.statusStanding ?? ""))
    : "";
  const notes = [
    sum.rest && `what its parts leave of ${figure(sum.value)}`,
    dotted(said.role, sum.mentions > 1 && counted(sum.mentions, "mention")),
  ];
  return [
    ...judgmentCells(judgment, texts, found, said.quote[0]),
    rowCell("details", partiesOf(texts), quoted(texts, said.quote, true)),
    rowCell("verdict", element("div", {}, classLabel(kind), rowNote(said.standing ?? "")), status),
    rowCell(
      "amount",
      moneyLine(`${figure(value)} ${kind.currency}`),
      ...notes.filter(Boolean).map((note) => rowNote(note)),
    ),
  ];
}

async function authorityRow(authority, state, found) {
  const own = CORPUS.judgments[found.citations.own[authority.id]];
  const [texts, ownTexts] = await Promise.all([textsOf(authority.judgment), own && textsOf(own)]);
  const cited = texts.cites[authority.place];
  const href = address.hashOf({ ...state, view: "judgments", cites: authority.name, page: null });
  // A judgment may give any address, so only the web's are followed.
  const links = [
    own && element("a", { href: pageLink(ownTexts) }, "Read it in this report"),
    /^https?:\/\//.test(cited.address) &&
      element("a", { href: cited.address, target: "_blank", rel: "noreferrer" }, "Read it online"),
  ];
  const facts = [authority.kind, authority.title && authority.kind !== "Case" && authority.name, ...links].filter(
    Boolean,
  );
  return [
    rowCell(
      "judgment",
      element(
        "a",
        { href, class: "title", dir: "auto", "data-key": `authority ${authority.name}` },
        ...authorityName(authority),
      ),
    ),
    rowCell("reference", ...facts.flatMap((fact, at) => (at ? [" · ", fact] : [fact]))),
    rowCell("details", quoted(texts, cited.quote), rowNote(dotted(`Latest cited in ${texts.title}`, cited.standing))),
    rowCell("amount", moneyLine(figure(authority.count)), rowNote(authority.count === 1 ? "judgment" : "judgments")),
  ];
}

const BY_JUDGMENT = {
  newest: { name: "Newest first", compare: (a, b) => b.date - a.date },
  oldest: { name: "Oldest first", compare: (a, b) => (a.date || Infinity) - (b.date || Infinity) || 0 },
  title: { name: "Title", compare: (a, b) => a.titleRank - b.titleRank },
};

// Only the currency in view can be compared. Judgments with other awards follow, and then the doubtful ones.
function byOrder(judgments, currency) {
  const sizes = new Float64Array(CORPUS.judgments.length);
  for (const { judgment, kind, value } of CORPUS.awards)
    if (kind.currency === currency) sizes[judgment.number] += Number(value);
  const rank = (judgment) => (judgment.awards ? 2 : judgment.total === "Doubtful");
  return judgments.sort((a, b) => sizes[b.number] - sizes[a.number] || rank(b) - rank(a) || b.date - a.date);
}

// The entries come in ascending order, and those without a value stay last.
function sortedEntries(state, found) {
  const entries = found.entries().filter((entry) => entry.kind.ledger === state.ledger);
  if (state.sort === "smallest") return entries.sort((a, b) => isLumpSum(b) - isLumpSum(a));
  const compare = BY_JUDGMENT[state.sort]?.compare;
  return compare ? entries.reverse().sort((a, b) => compare(a.judgment, b.judgment)) : entries.reverse();
}

const ENTRY_SORTS = { "": { name: "Largest first" }, smallest: { name: "Smallest first" }, ...BY_JUDGMENT };
const ENTRY_HEADINGS = ["Judgment", "Court", "Reference", "Parties and sentence"];

// `items` gives the whole list in order, and `row` promises the cells of one item.
const LISTS = {
  judgments: {
    noun: "judgment",
    headings: [...ENTRY_HEADINGS, "Outcome", "Ordered"],
    sorts: { "": { name: "Largest order first" }, ...BY_JUDGMENT },
    row: judgmentRow,
    items(state, found) {
      const compare = BY_JUDGMENT[state.sort]?.compare;
      const sorted = compare
        ? found.judgments().sort(compare)
        : byOrder(found.judgments(), currencyOf(state.ledger ?? ""));
      return found.hits ? sorted.sort((a, b) => found.hits[b.number] - found.hits[a.number]) : sorted;
    },
  },
  awards: {
    noun: "award",
    headings: [...ENTRY_HEADINGS, "Payer and class", "Award"],
    sorts: ENTRY_SORTS,
    row: awardRow,
    items: sortedEntries,
  },
  figures: {
    noun: "figure",
    headings: [...ENTRY_HEADINGS, "Class and status", "Figure"],
    sorts: ENTRY_SORTS,
    row: figureRow,
    items: sortedEntries,
  },
  authorities: {
    noun: "authority",
    headings: ["Authority", "Source", "Sentence", "Cited in"],
    sorts: {},
    row: (id, state, found) => authorityRow(found.authorities.described(id), state, found),
    items(state, found) {
      const { names, titles } = found.citations;
      const { ids, kindOf } = (found.authorities = authoritiesOf(found.judgments(), found.citations));
      const words = typedWords(state.find ?? "").flat();
      const texts =
        words.length && (found.citations.folded ??= names.map((name, id) => foldedText(`${titles[id]} ${name}`)));
      return ids.filter(
        (id) => (state.kind ?? kindOf(id)) === kindOf(id) && words.every((word) => texts[id].includes(word)),
      );
    },
  },
};

// Promises a function that shows the page, so that the caller can drop one that a later change has overtaken.
async function preparedList(state, found, update) {
  const list = LISTS[state.view];
  const items = list.items(state, found);
  const last = Math.max(Math.ceil(items.length / PAGE_ROWS), 1);
  const page = Math.max(Math.min(Math.trunc(state.page) || 1, last), 1);
  const first = (page - 1) * PAGE_ROWS;
  const rows = await Promise.all(items.slice(first, first + PAGE_ROWS).map((item) => list.row(item, state, found)));
  return () => {
    byId("headings").replaceChildren(...list.headings.map((name) => element("th", { scope: "col" }, name)));
    byId("rows").replaceChildren(...rows.map((cells) => element("tr", {}, ...cells)));
    // Each view is named by the plural of its noun.
    const count = `${figure(items.length)} ${items.length === 1 ? list.noun : state.view}`;
    const range = last > 1 ? `${figure(first + 1)}–${figure(first + rows.length)} of ` : "";
    byId("range").textContent = items.length ? range + count : `No ${state.view} match`;
    byId("paging").hidden = last === 1;
    byId("page-number").textContent = `Page ${figure(page)} of ${figure(last)}`;
    for (const [id, target] of Object.entries({ previous: page - 1, next: page + 1 })) {
      byId(id).disabled = target < 1 || target > last;
      byId(id).onclick = () => update({ page: String(target) }).then(goToList);
    }
  };
}

function goToList() {
  byId("list").scrollIntoView();
  (byId("rows").querySelector("a") ?? byId("list")).focus({ preventScroll: true });
}
