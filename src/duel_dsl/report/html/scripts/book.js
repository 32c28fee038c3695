// The list of scenarios: drawing them as they come near, folding them, and narrowing them down.

const entries = [...document.querySelectorAll(".entry")];
/** The chapter of each entry, which it leaves while there is a search. */
const homes = new Map(entries.map((entry) => [entry, entry.parentElement]));
const openInTheFile = new Set(entries.filter((entry) => entry.open));
const storyData = (entry) => stories[entry.dataset.story];
const told = new Map();
/** What the search has found, and what each entry was last marked with. */
let hitKeys = [];
const markedWith = new Map();

const shownEntries = () => [...document.querySelectorAll(".entry:not([hidden])")];
const isOpenAtFirst = (entry) => byId("fold").ariaPressed !== "true" && openInTheFile.has(entry);

function isOnScreen(entry) {
  const { top, bottom } = entry.getBoundingClientRect();
  return bottom > Math.max(0, byId("tools").getBoundingClientRect().bottom) && top < innerHeight;
}

function storyOf(entry) {
  if (!told.has(entry)) {
    const story = new Story(storyData(entry), (step) => linkTo({ id: entry.id, step }), (step) => notePlace(entry, step));
    told.set(entry, story);
    entry.append(story.element);
    entry.classList.add("told");
    story.revealStep();
    markedWith.delete(entry);
    furnish(entry);
  }
  return told.get(entry);
}

/** Gives an entry its link and its marks, which would weigh on the file if each of thousands had them. */
function furnish(entry) {
  if (!entry.querySelector("summary a")) {
    const file = homes.get(entry).querySelector("header code")?.textContent;
    if (file) entry.querySelector("summary .where").prepend(html("span", { class: "file" }, `${file}, `));
    entry.firstElementChild.append(" ", html("a", { class: "link", href: linkTo(entry), tabindex: -1, title: say("script-link") }, "#"));
  }
  if (markedWith.get(entry) !== hitKeys) markHits(entry, hitKeys);
  markedWith.set(entry, hitKeys);
}

const near = new Set();
let frame;

/** One at a time and those on screen first, since each that is drawn pushes others out of reach. */
function drawNext() {
  near.forEach(furnish);
  const waiting = [...near].filter((entry) => entry.open && !entry.hidden && !told.has(entry));
  if (!waiting.length) return;
  storyOf(waiting.find(isOnScreen) ?? waiting[0]);
  drawSoon();
}

function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(drawNext);
}

function drawOnDemand() {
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

function foldAll(isFolded) {
  byId("fold").ariaPressed = isFolded;
  for (const entry of entries) entry.open = isOpenAtFirst(entry);
}

function passesFilters(entry) {
  const [status, packs, tag] = ["status", "packs", "tag"].map((id) => byId(id)?.value ?? "");
  return (!status || entry.classList.contains(status))
    && (!packs || entry.dataset.packs === packs)
    && (!tag || [...entry.querySelectorAll(".tag")].some((each) => each.textContent === `@${tag}`));
}

/** What a search finds leaves its chapter, and stands in one list in the order of its rank. */
function applyFilters() {
  const candidates = new Set(entries.filter(passesFilters));
  const found = search(byId("search").value, candidates);
  const matching = found ? new Set(found.entries) : candidates;
  const results = byId("results");
  if (found) results.append(...found.entries);
  else if (results.querySelector(".entry")) for (const entry of entries) homes.get(entry).append(entry);
  for (const entry of entries) entry.hidden = !matching.has(entry);
  results.hidden = !found?.entries.length;
  byId("closest").hidden = !found?.isPartial;
  const counts = Map.groupBy(matching, (entry) => homes.get(entry));
  for (const link of document.querySelectorAll("nav a:has(span)")) {
    const chapter = byId(link.getAttribute("href").slice(1));
    link.lastElementChild.textContent = counts.get(chapter)?.length ?? 0;
    link.parentElement.hidden = !counts.has(chapter);
    chapter.hidden = Boolean(found) || !counts.has(chapter);
  }
  byId("nothing").hidden = matching.size > 0;
  byId("found").textContent = matching.size < entries.length ? say("script-found", { part: matching.size, whole: entries.length }) : "";
  hitKeys = found?.keys ?? [];
  drawSoon();
}
