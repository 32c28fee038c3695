// Finds scenarios by whole words, ranks them, and marks what was found. Its words come from thesaurus.py.

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const SHORTEST_STEM = 3;
/** What a match is worth, by where it is and by how it was reached. */
const WORTH = { title: 5, labels: 2, body: 1, ids: 0.7, otherWording: 0.7, smallWord: 0.3, sideBySide: 7 };

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("œ", "oe");
const sameWords = new Map(Object.entries(thesaurus.same).map(([word, usual]) => [folded(word), folded(usual)]));
const smallWords = new Set(thesaurus.small.map(folded));
const stems = new Map();

/** A word without its endings. It need not be a word, so long as all its forms give the same. */
function stemOf(word) {
  if (!stems.has(word)) {
    const bare = folded(word);
    let stem = sameWords.get(bare) ?? sameWords.get(bare.replace(/(?<=...)s$/, "")) ?? bare;
    for (const endings of thesaurus.endings.flat()) {
      const ending = endings.find((each) => stem.endsWith(each) && stem.length - each.length >= SHORTEST_STEM);
      if (ending) stem = stem.slice(0, -ending.length);
    }
    stems.set(word, stem);
  }
  return stems.get(word);
}

const wordsIn = (text) => text.match(WORD) ?? [];
const isSmall = (word) => smallWords.has(folded(word));
/** Stems between spaces, so that one such text includes another only by whole words. */
const keyOf = (words) => ` ${words.map(stemOf).join(" ")} `;
const keyOfLines = (lines) => lines.map((line) => keyOf(wordsIn(line))).join("");

function once(make) {
  let made;
  return () => (made ??= make());
}

/** By the key of a wording without its small words, the keys that count as finding its thing. */
const wordings = once(() => {
  const byKey = new Map();
  for (const [finding, asking] of thesaurus.things) {
    const keys = finding.map(wordsIn).filter((words) => !words.every(isSmall)).map(keyOf);
    for (const wording of [...finding, ...asking]) {
      const words = wordsIn(wording);
      const telling = words.filter((word) => !isSmall(word));
      // What is left of "not in a line" would ask for far too much.
      const key = keyOf(telling.length > 1 || finding.includes(wording) ? telling : words);
      byKey.set(key, [...byKey.get(key) ?? [], ...keys]);
    }
  }
  return byKey;
});

const index = once(() => entries.map((entry) => {
  const texts = (selector, within = entry) => [...within.querySelectorAll(selector)].map((part) => part.textContent);
  const story = storyWords(storyData(entry));
  const fields = {
    title: keyOfLines(texts("h3")),
    labels: keyOfLines([...texts(".tag, .example > *, .preface, summary .where"), ...texts(":scope > header > *", homes.get(entry))]),
    body: keyOfLines([...story.lines, ...texts(".problems > *")]),
    ids: keyOfLines(story.ids),
  };
  return { entry, fields, length: fields.body.length };
}));

/**
 * Splits a query into terms. Each is a word, an id with hyphens or a phrase in quotes, and has the
 * keys that satisfy it, each with its worth: its own, and those of any wording that it is part of.
 */
function termsOf(query) {
  const parts = [...query.matchAll(/["“«]([^"”»]*)["”»]?|[\p{L}\p{N}\p{M}]+(?:-[\p{L}\p{N}\p{M}]+)*/gu)];
  const terms = parts.flatMap(([text, quoted]) => {
    const words = wordsIn(text);
    // The hyphens of "peut-on" and "three-of-a-kind" may join words that the book has apart.
    const isOne = quoted !== undefined || words.length === 1 || (!words.every(isSmall) && occurs(keyOf(words)));
    return (isOne ? [words] : words.map((word) => [word])).filter((each) => each.length).map((each) => ({
      words: each, isQuoted: quoted !== undefined, isSmall: quoted === undefined && each.every(isSmall), keys: new Map([[keyOf(each), 1]]),
    }));
  });
  if (terms.every((term) => term.isSmall)) for (const term of terms) term.isSmall = false;
  addWordings(terms.filter((term) => !term.isQuoted));
  addWordings(terms.filter((term) => !term.isQuoted && !term.isSmall));
  if (/[\p{L}]$/u.test(query) && terms.length) addCompletions(terms.at(-1));
  return terms;
}

const occurs = (key) => index().some(({ fields }) => Object.values(fields).some((field) => field.includes(key)));

function addWordings(terms) {
  for (const start of range(terms.length)) {
    for (let end = start + 1; end <= terms.length; end++) {
      const run = terms.slice(start, end);
      const keys = wordings().get(keyOf(run.flatMap((term) => term.words))) ?? [];
      for (const term of run.filter((each) => !each.isSmall)) {
        for (const key of keys) if (!term.keys.has(key)) term.keys.set(key, WORTH.otherWording);
      }
    }
  }
}

/** A last word that the book does not have is still being typed, and stands for those that it begins. */
function addCompletions(term) {
  if (term.words.length > 1 || term.isSmall || [...term.keys.keys()].some(occurs)) return;
  const begun = folded(term.words[0]);
  for (const [word, stem] of stems) if (folded(word).startsWith(begun)) term.keys.set(` ${stem} `, 1);
}

function worthIn(fields, term) {
  let best = 0;
  for (const [key, worth] of term.keys) {
    for (const name in fields) if (worth * WORTH[name] > best && fields[name].includes(key)) best = worth * WORTH[name];
  }
  return best;
}

/** The entries that have every term, best first. Failing any, those that have most of the terms. */
function search(query, candidates) {
  const terms = termsOf(query);
  if (!terms.length) return null;
  const rows = index().filter(({ entry }) => candidates.has(entry))
    .map((row) => ({ ...row, worths: terms.map((term) => worthIn(row.fields, term)) }));
  const rarities = terms.map((term, at) =>
    (term.isSmall ? WORTH.smallWord : Math.log(2 + rows.length / (1 + rows.filter((row) => row.worths[at]).length))));
  const pairs = terms.slice(1).map((term, at) =>
    [...terms[at].keys.keys()].flatMap((first) => [...term.keys.keys()].map((second) => first + second.trimStart())));
  for (const row of rows) {
    row.missing = terms.filter((term, at) => !term.isSmall && !row.worths[at]);
    const sum = row.worths.reduce((total, worth, at) => total + worth * rarities[at], 0);
    const together = pairs.flatMap((keys, at) => [row.fields.title, row.fields.body]
      .filter((field) => row.worths[at] && row.worths[at + 1] && keys.some((key) => field.includes(key)))
      .map(() => Math.min(rarities[at], rarities[at + 1], 1)));
    row.score = sum + WORTH.sideBySide * together.reduce((total, each) => total + each, 0);
  }
  const possible = rows.filter((row) => !row.missing.some((term) => term.isQuoted));
  const fewest = possible.reduce((least, row) => Math.min(least, row.missing.length), Infinity);
  const isClose = fewest < terms.filter((term) => !term.isSmall).length / 2;
  const found = possible.filter((row) => isClose && row.missing.length === fewest);
  return {
    entries: found.sort((one, other) => other.score - one.score || one.length - other.length).map((row) => row.entry),
    isPartial: found.length > 0 && fewest > 0,
    keys: terms.filter((term) => !term.isSmall).flatMap((term) => [...term.keys.keys()]),
  };
}

/** Marks the words of an entry that these keys match, and no others. */
function markHits(entry, keys) {
  for (const mark of entry.querySelectorAll("mark.hit")) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    parent.normalize();
  }
  const words = [];
  for (const part of keys.length ? entry.querySelectorAll("h3, .tag, .example, .preface, .problems, .steps") : []) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      for (const match of node.data.matchAll(WORD)) words.push({ node, start: match.index, text: match[0] });
    }
  }
  for (const key of keys.map((each) => each.trim().split(" "))) {
    words.forEach((_, at) => {
      const run = words.slice(at, at + key.length);
      if (run.length === key.length && run.every((word, next) => stemOf(word.text) === key[next])) for (const word of run) word.isHit = true;
    });
  }
  // From the end, so that splitting a text leaves the earlier places in it as they were.
  for (const { node, start, text } of words.filter((word) => word.isHit).reverse()) {
    const span = new Range();
    span.setStart(node, start);
    span.setEnd(node, start + text.length);
    span.surroundContents(html("mark", { class: "hit" }));
  }
}
