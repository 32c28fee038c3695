// The page as a whole: drawing scenarios as they come near, search and filters, the keyboard and the theme.

const { stories, ...data } = JSON.parse(byId("data").textContent);
pool = data.pool;
const entries = [...document.querySelectorAll(".entry")];
const storyData = (entry) => stories[entry.id.slice(1)];
const told = new Map();

function isOnScreen(entry) {
  const { top, bottom } = entry.getBoundingClientRect();
  return bottom > Math.max(0, byId("tools").getBoundingClientRect().bottom) && top < innerHeight;
}

function storyOf(entry) {
  if (!told.has(entry)) {
    const story = new Story(storyData(entry));
    told.set(entry, story);
    entry.append(story.element);
    entry.classList.add("told");
    story.revealStep();
  }
  return told.get(entry);
}

/** One at a time and those on screen first, since each that is drawn pushes others out of reach. */
function drawOnDemand() {
  const near = new Set();
  let frame;
  const drawNext = () => {
    const waiting = [...near].filter((entry) => entry.open && !told.has(entry));
    if (!waiting.length) return;
    storyOf(waiting.find(isOnScreen) ?? waiting[0]);
    drawSoon();
  };
  const drawSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(drawNext);
  };
  const observer = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (isIntersecting) near.add(target);
      else near.delete(target);
    }
    drawSoon();
  }, { rootMargin: "100% 0px" });
  for (const entry of entries) observer.observe(entry);
  document.addEventListener("toggle", drawSoon, true);
  addEventListener("beforeprint", () => entries.filter((entry) => entry.open && !entry.hidden).forEach(storyOf));
}

// Search and filters

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const texts = new Map();

function textOf(entry) {
  if (!texts.has(entry)) {
    const parts = [entry.parentElement.firstElementChild, ...entry.querySelectorAll("summary, .preface, .problems")];
    texts.set(entry, folded([...parts.map((part) => part.textContent), storyText(storyData(entry))].join("\n")));
  }
  return texts.get(entry);
}

function wanted() {
  const [search, status, packs, tag] = ["search", "status", "packs", "tag"].map((id) => byId(id)?.value ?? "");
  const words = [...folded(search).matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
  return (entry) => (!status || entry.classList.contains(status))
    && (!packs || entry.dataset.packs === packs)
    && (!tag || [...entry.querySelectorAll(".tag")].some((each) => each.textContent === `@${tag}`))
    && words.every((word) => textOf(entry).includes(word));
}

function applyFilters() {
  const matching = new Set(entries.filter(wanted()));
  for (const entry of entries) entry.hidden = !matching.has(entry);
  for (const chapter of document.querySelectorAll(".chapter")) {
    const count = chapter.querySelectorAll(".entry:not([hidden])").length;
    const link = document.querySelector(`nav a[href="#${chapter.id}"]`);
    chapter.hidden = link.parentElement.hidden = !count;
    link.lastElementChild.textContent = count;
  }
  byId("nothing").hidden = matching.size > 0;
  byId("found").textContent = matching.size < entries.length ? `${matching.size} of ${entries.length}` : "";
  if (byId("book").getBoundingClientRect().top < 0) byId("book").scrollIntoView();
}

// The keyboard

function goToEntry(by) {
  const shown = entries.filter((entry) => !entry.hidden);
  const current = document.activeElement.closest(".entry");
  const next = current && isOnScreen(current) ? shown[shown.indexOf(current) + by] : shown.find(isOnScreen) ?? shown[0];
  next?.firstElementChild.focus({ preventScroll: true });
  next?.scrollIntoView();
}

function keysFor(target) {
  if (target === byId("search")) return { Enter: () => goToEntry(1) };
  if (target.matches("input, select")) return {};
  const anywhere = { "/": () => byId("search").select(), j: () => goToEntry(1), k: () => goToEntry(-1) };
  const entry = target.closest(".entry[open]");
  if (!entry) return anywhere;
  const story = storyOf(entry);
  const [back, on] = [() => story.go(story.at - 1), () => story.go(story.at + 1)];
  const inSteps = { ArrowUp: back, ArrowDown: on, Home: () => story.go(0), End: () => story.go(Infinity) };
  return { ...anywhere, ArrowLeft: back, ArrowRight: on, ...(target.closest(".steps") && inSteps) };
}

function onKey(event) {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && keysFor(event.target)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

// Switches

function onSwitch(id, isOn, apply) {
  const button = byId(id);
  button.setAttribute("aria-pressed", isOn);
  button.addEventListener("click", () => {
    isOn = !isOn;
    button.setAttribute("aria-pressed", isOn);
    apply(isOn);
  });
}

drawOnDemand();
addEventListener("keydown", onKey);
byId("tools").addEventListener("input", applyFilters);
byId("contents").open = matchMedia("(width >= 70rem)").matches;
onSwitch("fold", false, (isOn) => entries.forEach((entry) => (entry.open = !isOn)));
onSwitch("dark", matchMedia("(prefers-color-scheme: dark)").matches, (isOn) => {
  document.documentElement.dataset.theme = isOn ? "dark" : "light";
});
