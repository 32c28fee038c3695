// Draws the position of scene.py. Every piece is a button that names its thing and its place.

/** By line of cards, the order in which they were last drawn. */
const lastOrder = new Map();

function piece(className, thing, place, attributes, ...children) {
  const names = { "data-thing": thing, "data-place": place, "data-key": `${place} ${thing}` };
  return html("button", { type: "button", class: `pick ${className}`, tabindex: -1, ...names, ...attributes }, children);
}

function zone(className, { place, label }, ...children) {
  return html(
    "div", { class: `zone ${className}`, role: "group", "aria-label": label, "data-place": place },
    html("span", { class: "label", "aria-hidden": true }, label), children,
  );
}

/** Where a held piece can be put down, for those who cannot point at the zone itself. */
function landing({ place, label }) {
  return state.arranging && piece("landing", "", place, { "aria-label": label }, "+");
}

function drawScene({ grids, rows, piles, decks, counters, seats }) {
  const isMarket = (row) => row.lines.length > 1;
  const stocks = [
    ...piles.map((pile) => drawPile(pile, grids.length ? "" : "large")),
    ...decks.map((deck) => zone("minor", deck, drawDeck(deck))),
    ...counters.map((counter) => drawCounter(counter, null)),
  ];
  const stock = html("div", { class: "stocks" }, stocks);
  const markets = rows.filter(isMarket).map((row) => drawRow(row, "market"));
  const minors = rows.filter((row) => !isMarket(row)).map((row) => drawRow(row, row.lines[0].deck ? "minor dealt" : "minor"));
  // The two halves come out about as tall as each other.
  const underTheGrid = grids.length < 2 ? minors.splice(0, 1) : [];
  const halves = grids.length ? [[grids.map(drawGrid), underTheGrid], [markets, minors, stock]] : [[stock, underTheGrid], [markets, minors]];
  return [
    html("div", { class: "felt" }, halves.map((half) => html("div", { class: "half" }, half))),
    html("div", { class: "seats" }, seats.map(drawSeat)),
  ];
}

function drawGrid(grid) {
  const cells = grid.cells.map(({ thing, name, look }) => piece(
    "cell", thing, grid.place,
    { "aria-label": `${name}: ${look === null ? say("page-empty") : kindName(look)}`, "data-holds": look },
    html("small", {}, name), look !== null && tokenPicture(look),
  ));
  const board = html("div", { class: "cells" }, cells);
  board.style.setProperty("--columns", grid.columns);
  return zone("grid", grid, board);
}

function drawCount({ thing, look, count }, place) {
  const attributes = { "aria-label": `${count} ${kindName(look)}`, "data-count": count };
  return piece("count", thing, place, attributes, tokenPicture(look), html("span", {}, count));
}

function drawPile(pile, className) {
  const counts = pile.counts.map((each) => drawCount(each, pile.place));
  const unseen = pile.unseen > 0 && html("span", { class: "none" }, `${pile.unseen} · ${say("page-hidden")}`);
  const empty = !counts.length && !unseen && html("span", { class: "none" }, say("page-empty"));
  return zone(`pile ${className}`, pile, html("div", { class: "counts" }, counts, unseen, empty, landing(pile)));
}

function drawCounter({ id, label, value }, seat) {
  if (!value && !state.arranging) return null;
  const stepper = (up, sign, code) => state.arranging && button(
    { class: "stepper", "aria-label": `${say(code)}: ${label}`, "data-key": `${id} ${seat} ${up}` },
    () => command("count", { counter: id, seat, up }), sign,
  );
  const controls = [stepper(false, "−", "page-one-less"), html("b", {}, value), stepper(true, "+", "page-one-more")];
  return zone("counter", { label }, html("div", { class: "counts" }, controls));
}

function drawCard({ thing, face, label, shade }, place) {
  return piece("slot", thing, place, { "data-face": face }, face === undefined ? backPicture(label, shade) : cardPicture(face));
}

function drawDeck(deck) {
  const top = deck.top ? cardPicture(deck.top.face) : backPicture(deck.label, deck.shade, deck.count);
  return piece(deck.count > 1 ? "slot source stack" : "slot source", deck.thing, deck.place, { "data-face": deck.top?.face }, top);
}

/** A card stays where it lay, and a new one takes the gap, though the rules keep no such order. */
function inSlots(key, cards, room) {
  const unplaced = [...cards];
  const take = (thing) => {
    const at = unplaced.findIndex((card) => card.thing === thing);
    return at < 0 ? null : unplaced.splice(at, 1)[0];
  };
  const kept = range(room).map((index) => take(lastOrder.get(key)?.[index]));
  const slots = [...kept.map((card) => card ?? unplaced.shift() ?? null), ...unplaced];
  lastOrder.set(key, slots.map((card) => card?.thing));
  return slots;
}

function drawRow(row, className) {
  const gap = () => (state.arranging ? piece("slot gap", "", row.place, { "aria-label": row.label }) : html("span", { class: "slot gap" }));
  const lines = row.lines.map(({ deck, room, cards }, index) => html(
    "div", { class: "line" },
    deck && (deck.count > 0 || className === "market" || state.arranging) && drawDeck(deck),
    inSlots(`${row.place} ${index}`, cards, room).map((card) => (card ? drawCard(card, row.place) : gap())),
    !deck && landing(row),
  ));
  const drawn = zone(`row ${className}`, row, lines);
  drawn.style.setProperty("--slots", Math.max(...row.lines.map(({ room }) => room + 1)));
  return drawn;
}

/** The cards in play, in a stack for each kind, with the head of each showing. */
function drawStacks(row) {
  const kindOf = (card) => (card.face === undefined ? -1 : pooled(card.face)[2][0] ?? Infinity);
  const stacks = Map.groupBy(row.lines.flatMap((line) => line.cards), kindOf);
  const drawn = [...stacks].sort(([one], [other]) => one - other).map(([, cards]) =>
    html("div", { class: "heads" }, cards.map((card) => drawCard(card, row.place))));
  return zone("row in-play", row, html("div", { class: "line" }, drawn, landing(row)));
}

function drawScore({ label, value, target, emblem: number, text }) {
  const sign = number !== null && svg("svg", { viewBox: "-9 -9 18 18", "aria-hidden": true }, emblem(number));
  const score = html(
    "div", { class: "score-line", title: text },
    html("b", {}, sign, value, target !== undefined && html("small", {}, `/${target}`)), html("span", { class: "label" }, label),
  );
  score.style.setProperty("--share", target > 0 ? Math.min(1, Math.max(0, value / target)) : 0);
  return score;
}

function drawShare({ label, counts }) {
  const drawn = counts.map(({ look, count }) =>
    html("span", { class: "share", role: "img", "aria-label": `${count} ${kindName(look)}` }, tokenPicture(look), count));
  return counts.length > 0 && zone("shares", { label }, html("div", { class: "counts" }, drawn));
}

function drawSeat(seat, number) {
  const bot = state.company.players[number];
  const isShown = (row) => state.arranging || row.lines.some((line) => line.cards.length);
  const giveTurn = state.arranging && button(
    { class: "tag", "aria-pressed": seat.to_move, "data-key": `turn ${number}` },
    () => command("give-turn", { seat: number }), say("page-give-turn"),
  );
  return html(
    "section", { class: `seat seat-${number}${seat.to_move ? " to-move" : ""}${seat.has_won ? " won" : ""}`, "aria-label": seat.name },
    html(
      "header", {},
      html("h2", {}, piece("name-plate", seat.thing, "", {}, seat.name)),
      bot && html("span", { class: "tag" }, `${say("page-bot")} · ${bot}`),
      seat.has_won && html("span", { class: "tag winner" }, say("page-winner")), giveTurn,
      html("div", { class: "scores" }, seat.scores.map(drawScore)),
    ),
    drawPile(seat.hand, "hand"),
    seat.shares.map(drawShare),
    seat.piles.filter((pile) => state.arranging || pile.counts.length || pile.unseen).map((pile) => drawPile(pile, "")),
    seat.counters.map((counter) => drawCounter(counter, number)),
    html("div", { class: "holdings" }, seat.rows.filter(isShown).map((row) => (row.active ? drawStacks(row) : drawRow(row, "kept")))),
  );
}
