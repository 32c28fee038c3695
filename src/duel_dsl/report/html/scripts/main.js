// The keyboard and the switches, and the start of it all.

function goToEntry(by) {
  const shown = shownEntries();
  const current = document.activeElement.closest(".entry");
  const next = current && isOnScreen(current) ? shown[shown.indexOf(current) + by] : shown.find(isOnScreen) ?? shown[0];
  if (!next) return;
  next.firstElementChild.focus({ preventScroll: true });
  next.scrollIntoView();
  notePlace(next);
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

function setDark(isOn) {
  byId("dark").ariaPressed = isOn;
  document.documentElement.dataset.theme = isOn ? "dark" : "light";
}

history.scrollRestoration = "manual";
byId("contents").open = matchMedia("(width >= 70rem)").matches;
byId("dark").ariaPressed = matchMedia("(prefers-color-scheme: dark)").matches;
byId("dark").addEventListener("click", () => setDark(byId("dark").ariaPressed !== "true"));
byId("fold").addEventListener("click", () => {
  foldAll(byId("fold").ariaPressed !== "true");
  remember();
});
byId("tools").addEventListener("input", onFilter);
// By the time of "input" the control has changed, and the page of the history that is being left must not.
for (const event of ["beforeinput", "focusin"]) byId("tools").addEventListener(event, () => isTyping || remember());
addEventListener("keydown", onKey);
addEventListener("click", onLink);
addEventListener("popstate", () => {
  clearTimeout(rememberTimer);
  followAddress();
});
addEventListener("scroll", rememberSoon);
addEventListener("beforeunload", remember);
document.addEventListener("toggle", rememberSoon, true);
drawOnDemand();
if (location.hash || history.state) followAddress();
