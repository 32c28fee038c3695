// Marks the pieces: what can be pointed at, what has been, and what the last player changed.

const pieces = () => [...byId("scene").querySelectorAll(".pick")];
const sortOf = (thing) => thing.split(":")[0];

/** A kind, or the back of a card, stands for the move only in the places that the move looks into. */
function standsForThing(element) {
  const { thing, place } = element.dataset;
  const { places } = state.pointing;
  if (!element.matches(".source")) return !["kind", "deck"].includes(sortOf(thing)) || places.includes(place);
  // While backs are being picked from a row, their deck is not.
  return !pieces().some((each) => each.dataset.thing === thing && places.includes(each.dataset.place));
}

function markPieces() {
  const { pointing, arranging } = state;
  const next = new Set(pointing?.next.map((each) => each.thing));
  const pointed = Map.groupBy(pointing?.pointed ?? [], (each) => each.thing);
  for (const element of pieces()) {
    const { thing, place } = element.dataset;
    const counts = Boolean(pointing) && standsForThing(element);
    const isHeld = arranging?.held?.thing === thing && arranging.held.place === place;
    const times = counts ? pointed.get(thing)?.length ?? 0 : 0;
    const isLegal = element.classList.toggle("legal", counts && next.has(thing));
    element.classList.toggle("ready", isLegal && pointing.ready.includes(thing));
    element.ariaPressed = isHeld || times > 0;
    element.ariaDescription = isLegal ? say("page-legal") : null;
    element.dataset.times = times;
  }
  byId("scene").classList.toggle("narrowed", Boolean(pointing?.pointed.length || pointing?.rule || pointing?.is_asked));
  byId("scene").classList.toggle("holding", Boolean(arranging?.held));
  chooseTabStops();
}

/** What the pieces held when the last player began to move, by their keys, and what they hold now. */
const changes = { before: null, now: null, moves: 0, mover: null };

function markChanges() {
  const held = (element) => element.dataset.count ?? element.dataset.holds ?? "";
  const [moves, mover] = [state.log.length, state.log.at(-1)?.seat];
  if (moves <= changes.moves) changes.before = null;
  else if (mover !== changes.mover || !changes.before) changes.before = changes.now;
  Object.assign(changes, { now: new Map(pieces().map((each) => [each.dataset.key, held(each)])), moves, mover });
  for (const element of changes.before ? pieces() : []) {
    const [old, now] = [changes.before.get(element.dataset.key), held(element)];
    if (old === now) continue;
    if (element.matches(".count")) {
      const gain = now - (old ?? 0);
      element.append(html("i", { class: "change", "aria-hidden": true }, gain > 0 ? `+${gain}` : `−${-gain}`));
    } else if (element.matches(".cell") && !now) {
      element.append(html("span", { class: "taken", "aria-hidden": true }, tokenPicture(Number(old))));
    } else {
      element.classList.add("fresh");
    }
  }
}

/** A card that is under the pointer, or has the focus, is shown large beside itself. */
function magnify(element) {
  const loupe = byId("loupe");
  const card = element?.closest?.("[data-face]");
  loupe.replaceChildren(...(card ? [cardPicture(Number(card.dataset.face))] : []));
  if (!card) return;
  const { left, right, top } = card.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = loupe;
  loupe.style.left = `${Math.max(4, left > width + 12 ? left - width - 8 : right + 8)}px`;
  loupe.style.top = `${Math.max(4, Math.min(top - 40, innerHeight - height - 8))}px`;
}

function onPieceClick({ target }) {
  const zoneItself = state.arranging?.held && !target.closest("button") && target.closest("[data-place]");
  const element = target.closest(".pick") ?? zoneItself;
  if (!element) return;
  const { thing = "", place = "" } = element.dataset;
  const isInPlay = element.matches(".legal, [aria-pressed=true]") || !element.closest(".in-play, h2");
  if (state.arranging) {
    if (sortOf(thing) === "deck" && !state.arranging.held) openBox(place);
    else command("touch", { thing, place });
  } else if (state.pointing && standsForThing(element) && isInPlay) {
    magnify(null);
    command("point", { thing });
  } else {
    magnify(element);
  }
}
