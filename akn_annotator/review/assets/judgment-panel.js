// The panel beside the text: the outline, the list of amounts, and the filter by role. On a narrow screen it is a
// sheet that a button opens.
"use strict";

const SENTENCES = [...TEXT.querySelectorAll(".sentence")];
const OUTLINE = [...byId("outline").querySelectorAll("a")].map((link) => [link, blockAt(link.hash)]);
const chosenRoles = new Set();
// The built-in roles come in the order of a judgment, any others in that of their taxonomy.
const BUILT_IN_ROLES = ["Title", "Fact", "Issue", "Law", "Reasoning", "Holding"];
const ROLES = [
  ...BUILT_IN_ROLES,
  ...(SITE.taxonomies[SUMMARY.taxonomies.role]?.classes ?? []).map((entry) => entry.name),
];
const roleOf = (sentence) => sentence.dataset.role ?? "";
const roleOrder = (role) => (role ? ROLES.indexOf(role) : ROLES.length);
let keptPlace;

function blockAt(hash) {
  return BLOCKS[/^#b(\d+)$/.exec(hash)?.[1]];
}

// The style sheet knows the six built-in roles. Others get hues a golden angle apart.
function tinted(target, role) {
  if (role && !BUILT_IN_ROLES.includes(role)) target.style.setProperty("--hue", roleOrder(role) * 137.5);
  else if (target.hasAttribute("style")) target.style.removeProperty("--hue");
  target.dataset.role = role;
  return target;
}

const windowTop = () => document.querySelector(".top").getBoundingClientRect().bottom;

function applyFilter() {
  // A sentence that was just given another role stays, or it would vanish under the reviewer's hands.
  const isChosen = (sentence) =>
    chosenRoles.has(roleOf(sentence)) || (pending.has(sentence) && chosenRoles.has(written(sentence).label));
  // A cell means nothing without its row.
  const wholeOf = (sentence) => sentence.closest("tr") ?? sentence;
  const chosen = SENTENCES.filter(isChosen);
  const kept = new Set(chosen.map(wholeOf));
  let previous;
  for (const sentence of SENTENCES) {
    sentence.hidden = chosenRoles.size > 0 && !kept.has(wholeOf(sentence));
    if (sentence.hidden) continue;
    // A role is named where it changes, and again at each numbered paragraph.
    const block = sentence.parentElement;
    const isNewParagraph = previous?.parentElement !== block && isParagraphNumber(block?.dataset.number);
    const isRun =
      previous && roleOf(previous) === roleOf(sentence) && !previous.dataset.state && !previous.closest("td");
    sentence.classList.toggle("same", Boolean(isRun) && !isNewParagraph);
    previous = sentence;
  }
  for (const holder of TEXT.querySelectorAll(".block, .lone, tr, .inset, section")) {
    holder.hidden = chosenRoles.size > 0 && !holder.querySelector(".sentence:not([hidden])");
  }
  for (const button of byId("roles").children) button.ariaPressed = chosenRoles.has(button.dataset.role);
  byId("shown").textContent = chosenRoles.size
    ? `${figure(chosen.length)} of ${counted(SENTENCES.length, "sentence")}`
    : "";
}

// The sentence that the reader is at, with its height in the window. One who has not scrolled since the last
// change of filter is still at the same sentence, even if that is hidden now.
function readersPlace() {
  if (keptPlace?.scrolled === scrollY) return keptPlace;
  const [top, box] = [windowTop(), (sentence) => sentence.getBoundingClientRect()];
  if (box(TEXT).top > innerHeight / 2) return undefined;
  const shown = SENTENCES.filter((sentence) => sentence.isConnected && !sentence.hidden);
  const isInView = (sentence) => box(sentence).top >= top && box(sentence).top < innerHeight;
  const sentence =
    (shown.includes(lastSentence) && isInView(lastSentence) ? lastSentence : shown.find(isInView)) ?? shown.at(-1);
  return sentence && { sentence, top: box(sentence).top };
}

function toggleRole(role) {
  const place = readersPlace();
  if (!chosenRoles.delete(role)) chosenRoles.add(role);
  applyFilter();
  if (!place) {
    if (chosenRoles.size && TEXT.getBoundingClientRect().top > innerHeight) TEXT.scrollIntoView();
    return;
  }
  const at = SENTENCES.indexOf(place.sentence);
  const isShown = (sentence) => sentence.isConnected && !sentence.hidden;
  const nearest = SENTENCES.slice(at).find(isShown) ?? SENTENCES.findLast(isShown);
  scrollBy(0, nearest.getBoundingClientRect().top - place.top);
  keptPlace = { ...place, scrolled: scrollY };
}

function listRoles() {
  const groups = Map.groupBy(SENTENCES, roleOf);
  const roles = [...groups.keys()].sort((a, b) => roleOrder(a) - roleOrder(b));
  const button = (role) => {
    const name = element("span", {}, role ? className(SUMMARY.taxonomies.role, role) : "No role");
    const count = element("span", { class: "count" }, figure(groups.get(role).length));
    return tinted(element("button", { type: "button", onclick: () => toggleRole(role) }, name, count), role);
  };
  for (const role of chosenRoles) if (!groups.has(role)) chosenRoles.delete(role);
  for (const sentence of SENTENCES) tinted(sentence, roleOf(sentence));
  byId("roles").replaceChildren(...roles.map(button));
  applyFilter();
}

function listMarks() {
  // Citations would crowd out the amounts, and they are listed above the text.
  const marks = [...TEXT.querySelectorAll('.mark:not([data-kind="citation"])')];
  const item = (mark) => {
    const { taxonomy, label, decision } = current(mark);
    const isRejected = decision === "reject";
    const facts = isRejected ? "Rejected" : dotted(className(taxonomy, label), hasOrder(mark) && orderInWords(mark));
    const button = element(
      "button",
      {
        type: "button",
        class: isRejected ? "rejected" : isAward(mark) ? "award" : undefined,
        onclick: () => reveal(mark),
      },
      element("b", {}, (!isRejected && worth(mark)) || mark.textContent),
      element("span", { class: "count" }, standing(mark)),
      element("span", { class: "class" }, facts),
    );
    return element("li", {}, button);
  };
  byId("marks").replaceChildren();
  for (const mark of marks) byId("marks").append(item(mark));
  byId("mark-count").previousSibling.data = marks.every((mark) => mark.dataset.kind === "amount")
    ? "Amounts "
    : "Marks ";
  byId("mark-count").textContent = figure(marks.length);
}

function markPlaceInOutline(isSheetNew = false) {
  const isPassed = ([, block]) => !block.hidden && block.getBoundingClientRect().top < innerHeight / 3;
  const [link] = OUTLINE.findLast(isPassed) ?? [];
  const [list, old] = [byId("outline"), byId("outline").querySelector("[aria-current]")];
  if (link === old && !isSheetNew) return;
  old?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  // scrollIntoView would move the window too.
  if (link && !list.matches(":hover, :focus-within")) list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

function showSheet(isOpen) {
  byId("panel-toggle").ariaExpanded = isOpen;
  byId("panel-toggle").textContent = isOpen ? "Close" : "Contents";
  if (isOpen) markPlaceInOutline(true);
}

function setUpPanel() {
  const tabs = [...byId("tabs").children];
  for (const chosen of tabs) {
    chosen.onclick = () => {
      for (const tab of tabs) {
        tab.ariaExpanded = tab === chosen;
        byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
      }
    };
  }
  byId("panel-toggle").onclick = () => showSheet(byId("panel-toggle").ariaExpanded !== "true");
  byId("panel").onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    showSheet(false);
    byId("panel-toggle").focus();
  };
  addEventListener("scroll", () => markPlaceInOutline(), { passive: true });
}
