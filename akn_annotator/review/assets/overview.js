// The overview: its controls, and drawing all that they select.
"use strict";

(() => {
  const MAIN = byId("overview");
  const SELECTS = ["ledger", "status", "role", "kind", "measure", "sort"];
  let state;
  let drawings = 0;
  let typedInto = null;

  // All that is typed into one field in a row is one step for Back.
  function update(changes, field = null) {
    state = address.settled({ ...state, page: null, ...changes });
    address.write(state, { isNew: !field || field !== typedInto });
    typedInto = field;
    return draw();
  }

  function viewChanges(view) {
    const isOtherMoney = [view, state.view].includes("figures") && view !== state.view;
    return {
      view,
      sort: null,
      measure: null,
      kind: null,
      find: null,
      ...(isOtherMoney && { class: null, exact: null }),
    };
  }

  function chosenFilters() {
    const kind = CORPUS.kinds.find(({ path }) => path.includes(state.class));
    const label = kind ? className(kind.taxonomy, state.class) : state.class;
    const stated = (name) => (value) => value || UNSTATED[name];
    const words = {
      outcome: outcomeName,
      court: stated("court"),
      division: stated("division"),
      year: stated("year"),
      total: (total) => `${total} totals`,
      cites: (name) => `Cites ${name}${state.role ? `, in ${state.role}` : ""}`,
      payer: payerName,
      class: () => (state.exact ? unspecifiedName(label, kind?.path[0] === state.class) : label),
      status: (status) => className("status", status),
      role: (role) => role,
    };
    const along = { court: { division: null }, class: { exact: null } };
    const chosen = Object.keys(words).filter((name) => state[name] !== null);
    return chosen.map((name) => [words[name](state[name]), { [name]: null, ...along[name] }]);
  }

  function drawChosen() {
    const chip = ([name, changes]) => {
      const attributes = {
        type: "button",
        class: "chip",
        "data-key": `remove ${name}`,
        "aria-label": `Remove the filter ${name}`,
      };
      return element("button", { ...attributes, onclick: () => update(changes) }, name);
    };
    const chips = chosenFilters().map(chip);
    const isSeveral = chips.length + Boolean(state.search) > 1;
    byId("chosen").replaceChildren(
      ...chips,
      ...(isSeveral ? [actionLink("Clear all", "clear", () => update(address.cleared))] : []),
    );
  }

  const measureInView = () => state.measure ?? (state.view === "awards" ? "total" : "count");

  function drawControls() {
    MAIN.dataset.view = state.view;
    for (const part of MAIN.querySelectorAll("[data-views]")) part.hidden = !part.dataset.views.includes(state.view);
    for (const tab of byId("views").querySelectorAll("input")) tab.checked = tab.value === state.view;
    const ledgers = new Set([...CORPUS.ledgers, ...(state.ledger ? [state.ledger] : [])]);
    byId("ledger").replaceChildren(...[...ledgers].map((ledger) => new Option(ledgerName(ledger), ledger)));
    const { sorts } = LISTS[state.view];
    byId("sort").replaceChildren(...Object.entries(sorts).map(([key, { name }]) => new Option(name, key)));
    const values = { ...state, measure: measureInView(), sort: Object.hasOwn(sorts, state.sort) ? state.sort : "" };
    for (const name of [...SELECTS, "search", "find"])
      if (byId(name).value !== (values[name] ?? "")) byId(name).value = values[name] ?? "";
    drawChosen();
  }

  function drawCharts(found) {
    const { noun } = LISTS[state.view];
    const scale = ["awards", "figures"].includes(state.view)
      ? moneyScale(found, state.ledger, measureInView(), noun)
      : judgmentScale(found);
    for (const [name, barsOf] of Object.entries(CHARTS)) {
      const holder = byId(`by-${name}`);
      if (holder.closest("[hidden]")) holder.replaceChildren();
      else drawBars(holder, barsOf(state, scale), update);
    }
    byId("measure-caution").hidden = state.view !== "figures" || measureInView() !== "total";
    byId("legend").hidden = !byId("facets").querySelector(".in-doubt");
  }

  function drawAnswers(found) {
    const judgments = found.judgments();
    byId("corpus").textContent = described(judgments);
    byId("money").replaceChildren();
    byId("lead").replaceChildren(...(LEADS[state.view]?.(state, found, update) ?? []));
    if (state.view !== "judgments") return;
    // Whoever searches wants to see the judgments, and not to scroll to them.
    const [first, second] = state.search ? ["browsing", "answers"] : ["answers", "browsing"];
    if (byId(first).compareDocumentPosition(byId(second)) & Node.DOCUMENT_POSITION_PRECEDING)
      byId(second).before(byId(first));
    drawOutcomePanel(state, found, update);
    drawMoneyPanel(state, found, update);
  }

  function described(judgments) {
    const [courts, years] = ["court", "year"].map((name) =>
      [...new Set(judgments.map((each) => each[name]))].filter(Boolean).sort(),
    );
    const all = counted(CORPUS.judgments.length, "judgment");
    const count = judgments.length === CORPUS.judgments.length ? all : `${figure(judgments.length)} of ${all}`;
    return dotted(
      count,
      courts.length && counted(courts.length, "court"),
      years.length > 1 ? `${years[0]} to ${years.at(-1)}` : years[0],
    );
  }

  const withKey = (key) => [...MAIN.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);

  // Drawing replaces the button that has the focus, so its successor gets it; or else the part that it was in.
  function keepingFocus(change) {
    const focused = document.activeElement;
    const region = focused.closest("section, search");
    change();
    if (!focused.isConnected) (withKey(focused.dataset.key) ?? region)?.focus({ preventScroll: true });
  }

  async function drawAll(isCurrent) {
    const data = await dataFor(state);
    if (!isCurrent()) return;
    const found = applyFilters(state, data);
    const authorities = state.view === "judgments" ? leadingAuthorities(found.judgments()) : null;
    const list = preparedList(state, found, update).then((showList) => {
      if (!isCurrent()) return;
      keepingFocus(() => [drawControls, drawAnswers, drawCharts, showList].forEach((step) => step(found)));
      MAIN.classList.add("drawn");
    });
    // The citations of a large report take a moment to load, and nothing else waits for them.
    byId("most-cited").ariaBusy = true;
    const panel = authorities?.then((leading) => {
      if (!isCurrent()) return;
      keepingFocus(() => drawAuthorityPanel(leading, state, update));
      byId("most-cited").ariaBusy = false;
    });
    await Promise.all([list, panel]);
  }

  async function draw() {
    const own = ++drawings;
    const isCurrent = () => own === drawings;
    MAIN.ariaBusy = true;
    try {
      await drawAll(isCurrent);
      if (isCurrent()) showFailure(null);
    } catch (error) {
      if (isCurrent()) showFailure(error);
    }
  }

  // What is on the page then belongs to other filters, so it is hidden.
  function showFailure(error) {
    byId("failure").hidden = !error;
    byId("cause").textContent = error?.message ?? "";
    if (error) MAIN.classList.remove("drawn");
    MAIN.ariaBusy = false;
  }

  async function followAddress() {
    const read = address.read();
    [state, typedInto] = [read.state, null];
    address.write(state, read);
    await draw();
    if (!read.place) return;
    scrollTo(0, read.place.scroll);
    withKey(read.place.key)?.focus({ preventScroll: true });
  }

  function rememberPlace(event) {
    const link = event.target.closest("a");
    if (link) address.write(state, { place: { scroll: scrollY, key: link.dataset.key } });
  }

  function start() {
    const statuses = CORPUS.statuses.filter((status) => status !== "Ordered");
    byId("status").append(...statuses.map((status) => new Option(className("status", status), status)));
    byId("role").append(...CORPUS.roles.map((role) => new Option(role, role)));
    const kinds = [...new Set(CORPUS.authorities.leading.map((authority) => authority.kind))].sort();
    byId("kind").append(...kinds.map((kind) => new Option(AUTHORITY_GROUPS[kind] ?? kind, kind)));
    for (const name of SELECTS) byId(name).onchange = (event) => update({ [name]: event.target.value });
    for (const name of ["search", "find"]) byId(name).oninput = (event) => update({ [name]: event.target.value }, name);
    byId("views").onchange = (event) => update(viewChanges(event.target.value));
    byId("earlier").hidden = !CORPUS.earlier;
    byId("earlier-count").textContent = counted(CORPUS.earlier, "judgment");
    byId("skip").onclick = goToList;
    byId("rows").onclick = byId("rows").onauxclick = byId("rows").oncontextmenu = rememberPlace;
    const wide = matchMedia("(min-width: 60rem)");
    (wide.onchange = () => (byId("facets").open = wide.matches))();
    addEventListener("hashchange", followAddress);
    return followAddress();
  }

  byId("reload").onclick = () => location.reload();
  loadFacts().then(start, showFailure);
})();
