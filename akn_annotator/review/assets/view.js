// Making elements and wording numbers. Text enters a page only as text nodes, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else if (name.startsWith("--")) made.style.setProperty(name, value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

// Works on the digits, since a float would change a long figure.
function figure(decimal) {
  const [whole, fraction = ""] = String(decimal).split(".");
  const cents = fraction.replace(/0+$/, "");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (cents ? `.${cents.padEnd(2, "0")}` : "");
}

const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const dotted = (...facts) => facts.filter(Boolean).join(" · ");
const percent = (probability) => `${Math.round(probability * 100)}%`;

function className(taxonomy, name) {
  if (name.startsWith("not ")) return `not ${className(taxonomy, name.slice(4))}`;
  return SITE.taxonomies[taxonomy]?.classes.find((entry) => entry.name === name)?.label ?? name;
}

// "All judgments" asks the overview for the filters that it last had. Only the overview's own page can keep them,
// since Firefox gives each file of a folder a storage of its own.
const RESUME = "#resume";
for (const link of document.querySelectorAll("a.home")) link.hash = RESUME;

const ASSET_FOLDER = new URL(".", document.currentScript.src);

// The address of a file beside this script. It changes with the site, so that no cache can answer for it.
const assetUrl = (name, version = SITE.version) => new URL(`${name}?v=${version}`, ASSET_FOLDER).href;

// Data comes as scripts, since a page that is opened from a folder may not fetch a file.
function loadScript(name, version) {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`${name} cannot be loaded`));
    document.head.append(element("script", { src: assetUrl(name, version), onload, onerror }));
  });
}

// Promises the set of the judgments' page names, as in `SUMMARY.page`; or null if the list cannot be loaded.
function pagesInSite() {
  return (pagesInSite.answer ??= loadScript("pages.js").then(
    () => new Set(PAGES),
    () => null,
  ));
}
