// Finding judgments by the words of their names and headers, in the index that overview_data/words.py makes.
"use strict";

const [IN_HEADER, IN_NAMES] = [1, 2];
// Judgments spell the word between their parties in many ways, or have no such word.
const VERSUS = new Set(["v", "vs", "versus"]);

// As `folded` in corpus/names.py.
function foldedText(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return plain.replace(/[^\0-\x7f]/gu, (sign) => CORPUS.spelling.letters[sign] ?? sign);
}

// Each word as a list of its parts: one, or several for a word like O'Neill.
function typedWords(text) {
  const { joiners, loneSigns } = CORPUS.spelling;
  const part = `(?:(?![${joiners}${loneSigns}])[\\p{L}\\p{N}])+`;
  const words = foldedText(text).match(new RegExp(`[${loneSigns}]|${part}(?:[${joiners}]${part})*`, "gu")) ?? [];
  return words.filter((word) => !VERSUS.has(word)).map((word) => word.split(new RegExp(`[${joiners}]`, "u")));
}

// Says for each judgment where it has the word. A number or a lone letter must be whole; any other may start a word.
async function placesOfWord(word) {
  const files = Object.keys(dataFiles.versions).filter((name) => name.startsWith("data-words-")).length;
  const [first, second = 0] = Array.from(word, (sign) => sign.codePointAt(0));
  const { words, steps } = await dataFiles.load(`data-words-${((31 * first + second) % files) + 1}`);
  const [isWhole, found] = [!second || /^\d+$/.test(word), new Uint8Array(CORPUS.judgments.length)];
  words.forEach((known, at) => {
    if (isWhole ? known !== word : !known.startsWith(word)) return;
    let place = 0;
    for (const step of steps[at].split(" ")) {
      place += Number(step);
      found[place >> 1] = Math.max(found[place >> 1], place & 1 ? IN_HEADER : IN_NAMES);
    }
  });
  return found;
}

const combined = (lists, pick) => lists.reduce((one, other) => one.map((own, at) => pick(own, other[at])));

async function placesOfParts(parts) {
  const [joined, ...each] = await Promise.all([parts.join(""), ...(parts.length > 1 ? parts : [])].map(placesOfWord));
  return each.length ? combined([joined, combined(each, Math.min)], Math.max) : joined;
}

// Promises IN_NAMES, IN_HEADER or 0 for each judgment; or null if the text has no words.
async function searchFor(text) {
  const words = typedWords(text ?? "");
  return words.length ? combined(await Promise.all(words.map(placesOfParts)), Math.min) : null;
}
