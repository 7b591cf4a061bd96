// The list of the reviewer's corrections, from all pages, in which each can be found, removed or taken back.
"use strict";

const correctionList = (() => {
  const LONGEST_QUOTATION = 160;
  const body = element("div", { class: "entries" });
  const button = (text, onclick, attributes = {}) =>
    element("button", { type: "button", class: "button", onclick, ...attributes }, text);
  const clearButton = button("Remove all", () => remove([...corrections.all()], "all corrections of this report"), {
    id: "discard",
  });
  const closeButton = button("Close", () => dialog.close(), { name: "cancel" });
  const downloadButton = button("Download CSV", () => correctionsFile.download(), { class: "button main" });
  const restoreButton = button("Put back what was removed", () => restore(), { class: "link", hidden: "" });
  const dialog = element(
    "dialog",
    { id: "correction-list", "aria-labelledby": "correction-list-title" },
    element("h2", { id: "correction-list-title" }, "Your corrections"),
    element(
      "p",
      { class: "note" },
      "This browser keeps them until the report has them. Download them, and give the file to ",
      element("code", {}, "annotate --corrections"),
      ".",
    ),
    body,
    element("div", { class: "actions" }, clearButton, restoreButton, closeButton, downloadButton),
  );
  let isGone = () => false;
  let removed = [];
  let shown;

  // A row that follows another was made for its sake, as the other mentions of a sum are.
  function remove(rows, question) {
    const fresh = corrections.entries(rows.filter(([, row]) => !row.downloaded)).length;
    const warning = fresh ? ` ${counted(fresh, "correction")} will be lost, never having been downloaded.` : "";
    if (question && !confirm(`Remove ${question} from the browser?${warning}`)) return;
    const keys = new Set(rows.map(([key]) => key));
    removed = [...corrections.all()].filter(([key, row]) => keys.has(key) || keys.has(row.follows));
    corrections.change(removed.map(([key]) => [key, null]));
  }

  function restore() {
    corrections.change(removed.splice(0));
  }

  function inWords(row) {
    const name = (label) => className(row.taxonomy, label);
    const prefix = row.field ? `${row.field}: ` : "";
    if (row.decision === "withdraw") return "taken back";
    if (row.decision === "reject") return row.field ? `${prefix}removed` : "rejected";
    const money = (value, currency) =>
      row.kind === "amount" ? `${figure(value ?? "")} ${currency ?? ""}`.trim() : /^urn:/.test(value) ? "" : value;
    const shift = (was, now) => (was && now && was !== now ? `${was} → ${now}` : now);
    const facts = [
      shift(name(row.label_was ?? ""), name(row.label)),
      shift(money(row.value_was, row.currency_was), money(row.value, row.currency)),
    ];
    return prefix + dotted(...facts);
  }

  // Earlier releases let an amount be stored with a currency that `annotate` refuses, or with none.
  function fault(row) {
    if (row.kind !== "amount" || row.field || row.decision !== "confirm") return "";
    if (!row.currency) return row.label_was ? "" : "It has no currency, so it is in no total. Open it to give one.";
    const isKnown = row.currency === row.currency_was || SITE.form.currencies.includes(row.currency);
    return isKnown ? "" : `${row.currency} is not the code of a currency. Open it to give another.`;
  }

  function shortened(text) {
    const characters = Array.from(text);
    return characters.length > LONGEST_QUOTATION ? `${characters.slice(0, LONGEST_QUOTATION).join("")}…` : text;
  }

  function item(words, facts, action, ...warnings) {
    const notes = warnings.filter(Boolean).map((text) => element("span", { class: "warning" }, text));
    action.ariaLabel = `${action.textContent}: ${words.textContent}`;
    return element(
      "li",
      {},
      element("div", {}, words, element("span", { class: "note" }, [...new Set(facts)].join("; ")), ...notes),
      action,
    );
  }

  function pendingItem(rows) {
    const [[key, first]] = rows;
    const href = `${corrections.pageAddress(first.page)}#correction=${encodeURIComponent(key)}`;
    const text = first.kind === "judgment" ? "The judgment" : shortened(first.text);
    const words = element("a", { href, dir: "auto", onclick: () => dialog.close() }, text);
    const state = rows.every(([, row]) => row.downloaded) && "downloaded";
    const facts = [first.number && `Paragraph ${first.number}`, ...rows.map(([, row]) => inWords(row)), state].filter(
      Boolean,
    );
    return item(
      words,
      facts,
      button("Remove", () => remove(rows)),
      ...rows.map(([, row]) => fault(row)),
    );
  }

  function appliedItem({ text, facts, show, takeBack }) {
    const onclick = () => {
      dialog.close();
      show();
    };
    return item(button(shortened(text), onclick, { class: "link", dir: "auto" }), facts, button("Take back", takeBack));
  }

  const group = (title, ...children) => element("section", {}, element("h3", { dir: "auto" }, title), ...children);

  // The text of a judgment that was withdrawn is not shown, and is downloaded only on request.
  function goneGroup(rows) {
    const files = [...new Set(rows.map(([, row]) => row.file))].join(", ");
    const count = counted(corrections.entries(rows).length, "correction");
    return group(
      "No longer in this report",
      element(
        "p",
        { class: "note" },
        `Downloads leave out ${count} of ${files}. If a judgment was only moved or renamed, correct it again, or download these apart.`,
      ),
      element(
        "div",
        { class: "actions" },
        button("Remove them", () => remove(rows, "these corrections")),
        button("Download them apart", () => correctionsFile.save(rows, "corrections-of-removed-judgments.csv")),
      ),
    );
  }

  function draw(rows) {
    if (!dialog.open || shown === (shown = JSON.stringify([...rows]))) return;
    const place = [...body.querySelectorAll("li .button")].indexOf(document.activeElement);
    const { kept = [], gone = [] } = Object.groupBy(rows, (entry) => (isGone(entry) ? "gone" : "kept"));
    const pages = [...Map.groupBy(kept, ([, row]) => row.page).values()];
    const applied = corrections.listApplied();
    body.replaceChildren(
      ...(gone.length ? [goneGroup(gone)] : []),
      ...(kept.length ? [] : [element("p", {}, "No correction is waiting to be applied.")]),
      ...pages.map((own) =>
        group(own[0][1].title ?? own[0][1].file, element("ul", {}, ...corrections.entries(own).map(pendingItem))),
      ),
      ...(applied.length
        ? [group("Applied to this judgment", element("ul", { class: "applied" }, ...applied.map(appliedItem)))]
        : []),
    );
    clearButton.hidden = !rows.size;
    downloadButton.hidden = !kept.length;
    restoreButton.hidden = !removed.length;
    // The button that was pressed is gone, so the focus goes to the one that took its place.
    const buttons = [...body.querySelectorAll("li .button")];
    if (!document.activeElement.checkVisibility() || !dialog.contains(document.activeElement)) {
      (buttons[Math.min(place, buttons.length - 1)] ?? closeButton).focus();
    }
  }

  async function open() {
    isGone = await correctionsFile.goneTest();
    [removed, shown] = [[], undefined];
    if (!dialog.open) dialog.showModal();
    draw(corrections.all());
    closeButton.focus();
  }

  document.body.append(dialog);
  corrections.watch(draw);
  return { open };
})();
