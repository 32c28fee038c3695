// Keeps the reader's place, search and filters in the address and the history.
//
// An address ends in #ID, #ID:STEP or either with ?search=…&tag=… after it. The history also keeps
// how far the page was scrolled, as an entry and its distance from the top, since entries change
// their heights as they are drawn.

const FILTERS = ["search", "status", "packs", "tag"].filter(byId);
const REMEMBER_AFTER = 150;

/** The id and the step that the address names. */
let place = { id: "" };
let isTyping = false;
let rememberTimer;

const linkTo = ({ id, step }) => `#${id}${step === undefined ? "" : `:${step}`}`;

function address() {
  const chosen = FILTERS.map((id) => [id, byId(id).value]).filter(([, value]) => value);
  const query = String(new URLSearchParams(byId("fold").ariaPressed === "true" ? [...chosen, ["fold", "1"]] : chosen));
  return linkTo(place) + (query && `?${query}`);
}

function remember() {
  clearTimeout(rememberTimer);
  const top = scrollY > 0 && shownEntries().find(isOnScreen);
  const steps = [...told].filter(([, story]) => story.wasStepped).map(([entry, story]) => [entry.id, story.at]);
  const open = entries.filter((entry) => entry.open !== isOpenAtFirst(entry)).map((entry) => [entry.id, entry.open]);
  history.replaceState({ top: top?.id, offset: top ? top.getBoundingClientRect().top : -scrollY, steps, open }, "", address());
}

/** Browsers limit how often the history may be changed. */
function rememberSoon() {
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(remember, REMEMBER_AFTER);
}

function notePlace(entry, step) {
  place = { id: entry.id, step };
  isTyping = false;
  rememberSoon();
}

/** The element that an id names. Scenarios that come to share a title get a suffix, and may lose it again. */
function named(id) {
  const bare = (each) => each.split("~")[0];
  return byId(id) ?? entries.find((entry) => bare(entry.id) === bare(id)) ?? byId(id.replace(/\.duel\/.*/, ".duel"));
}

function reveal({ id, step }) {
  const target = id && named(id);
  for (const each of document.querySelectorAll(".linked")) each.classList.remove("linked");
  if (!target) return scrollTo(0, 0);
  // During a search a chapter is empty, and its best match stands for it.
  const entry = entries.includes(target) ? target : target.hidden && shownEntries().find((each) => homes.get(each) === target);
  if (!entry) return target.scrollIntoView();
  entry.open = true;
  entry.classList.add("linked");
  entry.firstElementChild.focus({ preventScroll: true });
  if (step === undefined) storyOf(entry);
  else storyOf(entry).go(step);
  entry.scrollIntoView();
}

function restore({ top, offset, steps, open }) {
  for (const [id, isOpen] of open) if (byId(id)) byId(id).open = isOpen;
  for (const [id, step] of steps) if (byId(id)) storyOf(byId(id)).choose(step);
  const entry = top && byId(top);
  if (!entry) return scrollTo(0, top ? 0 : -offset);
  if (entry.open) storyOf(entry);
  entry.scrollIntoView();
  scrollBy(0, entry.getBoundingClientRect().top - offset);
}

/** Makes the page what the address and the history say. */
function followAddress() {
  const [, id, step, query] = /^#?([^:?]*):?(\d*)[^?]*\??(.*)$/.exec(location.hash);
  const chosen = new URLSearchParams(query);
  for (const filter of FILTERS) byId(filter).value = chosen.get(filter) ?? "";
  // Reading it as a query decodes it, and never throws.
  const linked = { id: new URLSearchParams(`id=${id}`).get("id"), step: step ? Number(step) : undefined };
  const saved = history.state;
  foldAll(chosen.has("fold"));
  applyFilters();
  if (saved) restore(saved);
  else reveal(linked);
  place = linked;
  isTyping = false;
}

/** The first change to a search is a new page of the history, and the rest of the typing amends it. */
function onFilter({ target }) {
  if (!isTyping) history.pushState(null, "");
  isTyping = target === byId("search");
  place = { id: "" };
  applyFilters();
  if (byId("book").getBoundingClientRect().top < 0) byId("book").scrollIntoView();
  // A list can change again with no event before it, and its page of the history would then be blank.
  if (isTyping) rememberSoon();
  else remember();
}

/** The contents keep the search. A scenario's own link drops it, since it is for sending to others. */
function onLink(event) {
  const link = event.target.closest("a[href^='#']:not(.skip)");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  remember();
  const query = link.closest("nav") ? address().replace(/^[^?]*/, "") : "";
  history.pushState(null, "", link.getAttribute("href") + query);
  followAddress();
}
