// Draws a position from the panels of panels.py, and marks how it differs from the one before.

const CELL = 48;
const RULER = 16;
const CARD_MARKS = { new: "script-new", gone: "script-gone", changed: "script-changed" };

/** A position is a map for each panel. This gives the next, and leaves the old one as it is. */
function changed(position, changes) {
  const next = [...position];
  for (let at = 0; at < changes.length; at += 3) {
    const [panel, key, value] = changes.slice(at, at + 3);
    if (next[panel] === position[panel]) next[panel] = new Map(position[panel]);
    if (value === null) next[panel].delete(key);
    else next[panel].set(key, value);
  }
  return next;
}

function drawTable(panels, names, before, after, focus) {
  const all = panels.map(pooled).map(([form, label, player, columns, rows, lines, prefix], index) => (
    { form, label, player, columns, rows, lines, prefix, old: before[index], now: after[index] }
  ));
  const draw = (player, ...forms) => forms.flatMap((form) =>
    all.filter((panel) => panel.player === player && panel.form === form).map((panel) => drawPanel(panel, focus)));
  const group = (className, drawn) => drawn.length > 0 && html("div", { class: className }, drawn);
  const seat = (name, player) => {
    const holdings = draw(player, "pile", "split", "tally", "row").filter(Boolean);
    return html("div", { class: "seat" }, html("h4", {}, name), holdings.length ? holdings : html("p", { class: "none" }, say("script-nothing")));
  };
  return html(
    "div", { class: "table" },
    draw(null, "grid"),
    group("beside", [...draw(null, "row"), group("stocks", draw(null, "pile", "deck", "tally"))].filter(Boolean)),
    all.some((panel) => panel.player !== null) && group("seats", names.map(seat)),
  );
}

function drawPanel(panel, focus) {
  if (panel.player !== null && !panel.now.size && !panel.old.size) return null;
  const painters = { grid: drawGrid, row: drawRow, pile: drawCounts, split: drawCounts, deck: drawDeck, tally: drawTally };
  const drawn = [painters[panel.form](panel, focus)].flat();
  return html(
    "div", { class: `panel ${panel.form}`, role: "group", "aria-label": panel.label },
    html("span", { class: "label", "aria-hidden": true }, panel.label),
    html("div", { class: "content" }, drawn.length ? drawn : html("span", { class: "none" }, say("script-empty"))),
  );
}

function difference(old = 0, now = 0) {
  return old !== now && html("b", { class: now > old ? "more" : "less" }, `${now > old ? "+" : "−"}${Math.abs(now - old)}`);
}

const keysOf = ({ old, now }) => [...new Set([...old.keys(), ...now.keys()])];

function drawCounts(panel) {
  const byShape = (one, other) => pooled(one)[4] - pooled(other)[4];
  return keysOf(panel).sort(byShape).map((look) => html(
    "span", { class: panel.now.has(look) ? "count" : "count spent" },
    tokenPicture(look), html("span", {}, panel.now.get(look) ?? 0), difference(panel.old.get(look), panel.now.get(look)),
  ));
}

function drawTally({ old, now }) {
  return html("span", { class: "count" }, html("span", {}, now.get(0) ?? 0), difference(old.get(0), now.get(0)));
}

function drawDeck({ label, old, now }) {
  const [[top, count] = [null, 0]] = now;
  const [countBefore] = old.values();
  const onTop = count > 0 && html("small", {}, html("i", {}, say("script-on-top")), pooled(top));
  return html("span", { class: "count" }, deckPicture(label, count), onTop, difference(countBefore, count));
}

function drawRow(panel) {
  const faceOf = (card) => panel.now.get(card) ?? panel.old.get(card);
  const lineOf = (card) => panel.lines.indexOf(pooled(faceOf(card))[1]);
  const lines = [...range(panel.lines.length), -1].map((line) => keysOf(panel).filter((card) => lineOf(card) === line));
  const draw = (card) => {
    const [old, now] = [panel.old.get(card), panel.now.get(card)];
    const mark = old === now ? "" : now === undefined ? "gone" : old === undefined ? "new" : "changed";
    return html("span", { class: `slot ${mark}` }, cardPicture(faceOf(card)), mark && html("b", {}, say(CARD_MARKS[mark])));
  };
  return lines.filter((cards) => cards.length).map((cards) => html("div", { class: "line" }, cards.map(draw)));
}

const columnName = (column) => String.fromCharCode(97 + column);

function drawGrid({ label, columns, rows, prefix, old, now }, focus) {
  const nameOf = (cell) => `${columnName(cell % columns)}${Math.floor(cell / columns) + 1}`;
  const centre = (index) => RULER + CELL * (index + 0.5);
  const held = [...now].sort(([one], [other]) => one - other)
    .map(([cell, look]) => say("script-token-at", { kind: kindName(look), cell: nameOf(cell) }));
  const cells = range(columns * rows).map((cell) => placed(
    centre(cell % columns), centre(Math.floor(cell / columns)), 1,
    drawCell(nameOf(cell), old.get(cell), now.get(cell), ...[focus.wrongCells, focus.namedCells].map((names) => names.includes(prefix + nameOf(cell)))),
  ));
  return picture(
    "board", RULER + CELL * columns + 1, RULER + CELL * rows + 1, `${label}: ${held.join(", ") || say("script-empty")}`,
    range(columns).map((column) => svg("text", { class: "ruler", x: centre(column), y: 7 }, columnName(column))),
    range(rows).map((row) => svg("text", { class: "ruler", x: 7, y: centre(row) }, row + 1)),
    cells,
  );
}

function drawCell(name, old, now, isWrong, isNamed) {
  const change = old === now ? "" : now === undefined ? "gone" : "new";
  const mark = isWrong ? "wrong" : change || (isNamed ? "named" : "");
  const sign = { wrong: "!", gone: "−", new: "+" }[mark];
  const look = now ?? old;
  return svg(
    "g", { class: `cell ${mark}`, "data-cell": name },
    svg("rect", { x: -22.5, y: -22.5, width: 45, height: 45, rx: 7 }),
    look !== undefined && svg("g", { class: now === undefined ? "ghost" : "held" }, token(look)),
    sign && placed(16, -16, 1, svg("circle", { r: 7 }), svg("text", { class: "sign" }, sign)),
  );
}
