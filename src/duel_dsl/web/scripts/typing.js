// The line on which sentences are typed, with the words that could come next.

const MOST_COMPLETIONS = 24;
const sentence = byId("sentence");
const completions = () => [...byId("completions").children];

function showCompletions(words) {
  const drawn = words.slice(0, MOST_COMPLETIONS).map((word, index) =>
    button({ id: `word-${index}`, class: "chip", role: "option", tabindex: -1 }, () => complete(word), word));
  byId("completions").replaceChildren(...drawn);
  sentence.ariaExpanded = drawn.length > 0;
  sentence.removeAttribute("aria-activedescendant");
}

async function offerCompletions() {
  const text = sentence.value;
  const { words } = await ask("completions", { text }).catch(() => ({ words: [] }));
  if (sentence.value === text && document.activeElement === sentence) showCompletions(words);
}

function complete(word) {
  sentence.value = `${sentence.value.replace(/\S*$/, "")}${word} `;
  showCompletions([]);
  sentence.focus();
  offerCompletions();
}

function highlight(by) {
  const all = completions();
  const at = all.findIndex((each) => each.ariaSelected === "true");
  const next = all.at(at < 0 && by < 0 ? -1 : (at + by) % all.length);
  for (const each of all) each.ariaSelected = each === next;
  if (next) sentence.setAttribute("aria-activedescendant", next.id);
}

/** Tab completes only a word that has been begun, so that it can always lead out of the line. */
function keysOfTheLine() {
  const highlighted = byId("completions").querySelector("[aria-selected=true]");
  const likeliest = highlighted ?? (/\S$/.test(sentence.value) && completions()[0]);
  return {
    ArrowDown: () => highlight(1),
    ArrowUp: () => highlight(-1),
    Escape: () => (completions().length ? showCompletions([]) : sentence.blur()),
    ...(likeliest && { Tab: () => likeliest.click() }),
    ...(highlighted && { Enter: () => highlighted.click() }),
  };
}

async function sendSentence(event) {
  event.preventDefault();
  showCompletions([]);
  const text = sentence.value;
  await command("type", { text });
  // A sentence that went wrong stays, to be mended.
  if (!state.refusal && !state.notice?.is_fault && sentence.value === text) sentence.value = "";
}

sentence.addEventListener("input", offerCompletions);
sentence.addEventListener("focus", offerCompletions);
sentence.addEventListener("blur", () => showCompletions([]));
byId("completions").addEventListener("mousedown", (event) => event.preventDefault());
byId("typing").addEventListener("submit", sendSentence);
