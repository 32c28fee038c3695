// Lays cards and tokens out on pages, edge to edge, so that one straight cut serves a whole row.

const data = JSON.parse(byId("data").textContent);
pool = data.pool;

/** In mm: what is left of the narrower A4 and the shorter Letter, inside margins and cutting marks. */
const ROOM = { width: 192, height: 264 };
const MARK = 3.5;
const TOKEN_SIZE = 27;
const TURNS = 11;
const SMALLEST_TYPE = 0.4;

/** The page's policy allows no style attribute, but lets a script set properties. */
function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}

function icon(className, ...children) {
  return svg("svg", { class: className, viewBox: "-22 -22 44 44", "aria-hidden": "true" }, children);
}

/** Lines of a shape, turned and shrunk upon itself, as on a banknote. */
function rosette(shape) {
  const turns = range(TURNS).map((turn) => (360 * turn) / TURNS);
  const ring = (scale) => turns.map((turn) => svg("path", { d: shape, transform: `rotate(${turn}) scale(${scale})` }));
  return svg("g", { class: "rosette" }, ring(1), ring(0.72));
}

/** A star that comes of a name, so that cards with no colour do not all look alike. */
function sealOf(name) {
  const number = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);
  return outline(2 * (3 + (number % 7)), 20, 0, 0.45 + 0.1 * (number % 4));
}

function front(card) {
  const [, , kinds, numbers, price, , scores] = pooled(card.face);
  // Among cards that have colours, the shade of its deck would pass for one.
  const plain = card.colourless ? PLAIN_BAND.tint : SHADES[card.shade % SHADES.length];
  const [, , tint = plain, ink = PLAIN_BAND.ink, shape] = kinds.length ? pooled(kinds[0]) : [];
  const seal = sealOf(card.name);
  const figure = kinds.length ? SHAPES[shape % SHAPES.length] : seal;
  const centre = kinds.length ? token(kinds[0], "") : svg("path", { d: seal, fill: tint, transform: "scale(.8)" });
  const element = html("div", { class: "face" },
    html("div", { class: "top" },
      scores.map(([number, value]) => html("b", {}, value, icon("score-sign", placed(0, 0, 2.3, emblem(number))))),
      html("span", { class: "pips" }, kinds.map((look) => icon("pip", token(look))))),
    html("div", { class: "middle" },
      html("h3", {}, card.name),
      html("p", { class: "numbers" }, [...new Set(kinds.map(kindName)), ...numbers].map((each) => each.replace(" ", "\u00a0")).join(" · ")),
      html("div", { class: "art" }, icon("", rosette(figure), placed(0, 0, 0.48, centre))),
      card.abilities.map(([name, text]) => html("p", { class: "power" }, html("b", {}, name), text)),
      card.text && html("p", { class: "remark" }, card.text)),
    price.length > 0 && html("div", { class: "cost" }, price.map(([look, count]) =>
      html("span", {}, icon("price", token(look, count)), html("small", {}, kindName(look))))),
    html("div", { class: "foot" }, html("b", {}, card.deck), html("span", {}, data.title)));
  return styled(element, { tint, "on-tint": ink, shade: SHADES[card.shade % SHADES.length], prices: Math.max(price.length, 4) });
}

function back(card) {
  const element = html("div", { class: "reverse" },
    icon("", rosette(outline(4 + (card.shade % 3), 20))), html("h3", {}, card.deck));
  return styled(element, { shade: SHADES[card.shade % SHADES.length] });
}

function counter(look) {
  return html("div", { class: "counter" }, icon("", svg("circle", { r: 21 }), placed(0, 0, 0.9, token(look))));
}

/** A mark stands outside the pieces, in line with each of their edges. */
function cuttingMarks(columns, rows, width, height) {
  const [right, bottom, gap] = [columns * width, rows * height, 0.7];
  const down = range(columns + 1).map((at) => `M${at * width} ${-MARK}V${-gap}M${at * width} ${bottom + gap}V${bottom + MARK}`);
  const across = range(rows + 1).map((at) => `M${-MARK} ${at * height}H${-gap}M${right + gap} ${at * height}H${right + MARK}`);
  const [wide, tall] = [right + 2 * MARK, bottom + 2 * MARK];
  const frame = { class: "marks", viewBox: `${-MARK} ${-MARK} ${wide} ${tall}`, width: `${wide}mm`, height: `${tall}mm` };
  return svg("svg", frame, svg("path", { d: [...down, ...across].join("") }));
}

/** The pages for some things. Each is followed by its backs, mirrored, if there is a way to draw those. */
function pages(sort, things, width, height, draw, drawBack) {
  const perRow = Math.floor(ROOM.width / width);
  const perPage = perRow * Math.floor(ROOM.height / height);
  return range(Math.ceil(things.length / perPage)).flatMap((number) => {
    const some = things.slice(number * perPage, (number + 1) * perPage);
    const columns = Math.min(perRow, some.length);
    const marks = () => cuttingMarks(columns, Math.ceil(some.length / columns), width, height);
    const page = (className, drawOne) => html("section", { class: `paper pieces ${sort} ${className}` },
      styled(html("div", { class: "block" }, marks(), some.map(drawOne)), { columns, width: `${width}mm`, height: `${height}mm` }));
    return drawBack ? [page("fronts", draw), page("backs", drawBack)] : [page("fronts", draw)];
  });
}

/** Long texts take the picture's room first, and then smaller type. */
function fitTexts() {
  let tight = [...document.querySelectorAll(".middle")];
  for (let scale = 0.94; tight.length && scale > SMALLEST_TYPE; scale *= 0.94) {
    tight = tight.filter((each) => each.scrollHeight > each.clientHeight + 1);
    for (const each of tight) styled(each, { scale });
  }
}

function millimetres(id) {
  const input = byId(id);
  return Math.min(Math.max(input.valueAsNumber || input.defaultValue, input.min), input.max);
}

function layOut() {
  const hasBacks = byId("backs")?.checked;
  const cards = data.cards.length ? pages("cards", data.cards, millimetres("width"), millimetres("height"), front, hasBacks && back) : [];
  const cutouts = [...cards, ...pages("tokens", data.tokens, TOKEN_SIZE, TOKEN_SIZE, counter, hasBacks && counter)];
  byId("cutouts").replaceChildren(...cutouts);
  // On both sides of the paper, a front must begin a leaf, however many pages the rules take.
  if (hasBacks) byId("rules").before(byId("cutouts"));
  else byId("rules").after(byId("cutouts"));
  fitTexts();
}

for (const each of document.querySelectorAll("[data-look]")) each.append(icon("", token(Number(each.dataset.look))));
byId("controls").addEventListener("change", layOut);
byId("print").addEventListener("click", () => print());
layOut();
