// Playing by keyboard. Tab goes from zone to zone, and the arrows go to the nearest piece.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How much more a step aside counts than a step ahead, so that the arrows keep to a line. */
const ASIDE = 3;

function chooseTabStops() {
  for (const own of Map.groupBy(pieces(), (each) => each.dataset.place).values()) {
    const stop = own.find((each) => each === document.activeElement) ?? own.find((each) => each.matches(".legal")) ?? own[0];
    for (const each of own) each.tabIndex = each === stop && !each.matches(".name-plate:not(.legal)") ? 0 : -1;
  }
}

function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

function goTowards(from, [across, down]) {
  const origin = centreOf(from);
  const reachable = pieces().filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const distances = reachable.map((element) => {
    const [dx, dy] = centreOf(element).map((each, axis) => each - origin[axis]);
    const ahead = dx * across + dy * down;
    return { element, distance: ahead > 8 ? ahead + ASIDE * Math.abs(dx * down + dy * across) : Infinity };
  });
  const nearest = distances.reduce((one, other) => (other.distance < one.distance ? other : one));
  if (nearest.distance < Infinity) nearest.element.focus();
}

/** Enter plays the first offer from a piece that is pointed at. On any other button, it presses that. */
function keysFor(target) {
  if (target === sentence) return keysOfTheLine();
  if (dialog.open || target.matches("input, select, #log")) return {};
  const from = target.closest(".pick");
  const goToTheTable = () => (byId("scene").querySelector(".legal") ?? pieces()[0]).focus();
  const arrows = Object.entries(DIRECTIONS).map(([key, way]) => [key, from ? () => goTowards(from, way) : goToTheTable]);
  const first = byId("choices").querySelector(".offer.first");
  const isTaken = target.matches("button") && !(from && (from.ariaPressed === "true" || state.handover));
  return {
    ...Object.fromEntries(arrows),
    ...(first && !isTaken && { Enter: () => first.click() }),
    Escape: () => command("let-go"),
    u: () => byId("undo").click(),
    "/": () => sentence.focus(),
  };
}

function onKey(event) {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Tab"));
  const action = state && isPlain && keysFor(event.target)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
