// Downloading the reviewer's corrections, in the form of form.py.
"use strict";

const correctionsFile = (() => {
  function shielded(text) {
    const { piece, shield, escapes } = SITE.form;
    const pieces = text.match(new RegExp(`.{1,${piece}}(?<! )`, "gsu")) ?? [];
    return pieces.map((part) => shield + Array.from(part, (character) => escapes[character] ?? character).join(""));
  }

  function cell(value = "") {
    const text = String(value);
    const isFormula = new RegExp(`^${SITE.form.formula}`).test(text) && !/^-[\d.]+$/.test(text);
    return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
  }

  function asCsv(rows) {
    const paragraphs = rows.map((row) => shielded(row.paragraph));
    const width = paragraphs.reduce((most, pieces) => Math.max(most, pieces.length), 1);
    const more = Array.from({ length: width }, (_, index) => (index ? `paragraph_${index + 1}` : "paragraph"));
    const lines = rows.map((row, index) => {
      const cells = {
        ...row,
        // A withdrawal that names a label may be taken for that of one row. A page's takes back all at its place.
        label: row.decision === "withdraw" && row.kind !== "judgment" ? "" : row.label,
        format: SITE.form.format,
        text: Array.from(row.text).slice(0, SITE.form.excerpt).join(""),
        value_exact: shielded(row.value_was ?? "")[0],
        made: shielded(row.made ?? "")[0],
        anchor: shielded(row.anchor ?? "")[0],
        collection: SITE.sharedFiles.includes(row.file) ? row.collection : "",
      };
      const values = [...SITE.form.columns.map((name) => cells[name]), ...more.map((_, at) => paragraphs[index][at])];
      return values.map((value) => cell(value)).join(",");
    });
    return `\ufeff${[[...SITE.form.columns, ...more].join(","), ...lines].join("\r\n")}\r\n`;
  }

  // The rows stay in the browser, since a page cannot know whether the file was really saved.
  function save(rows, name) {
    const href = URL.createObjectURL(
      new Blob([asCsv(rows.flatMap(([, row]) => [...(row.also ?? []), row]))], { type: "text/csv" }),
    );
    element("a", { href, download: name }).click();
    corrections.change(rows.map(([key, row]) => [key, { lackedBy: SITE.version, ...row, downloaded: true }]));
  }

  // Promises a test of whether a row's judgment has left the site. Without the site's list of pages, none has.
  async function goneTest() {
    const inSite = await pagesInSite();
    return ([, row]) => inSite !== null && !inSite.has(row.page);
  }

  // The list is opened if it has to explain why rows were left out.
  async function download() {
    const [button, { textContent }] = [byId("download"), byId("download")];
    if (button.ariaBusy === "true") return;
    Object.assign(button, { ariaBusy: "true", textContent: "Preparing…" });
    await corrections.forgetApplied({ mayBeRebuilt: true });
    const isGone = await goneTest();
    Object.assign(button, { ariaBusy: "false", textContent });
    const { kept = [], gone = [] } = Object.groupBy(corrections.all(), (entry) => (isGone(entry) ? "gone" : "kept"));
    if (kept.length) save(kept, "corrections.csv");
    if (!kept.length || gone.some(([, row]) => !row.downloaded)) corrections.openList();
  }

  return { download, save, goneTest };
})();
