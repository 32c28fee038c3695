// Draws tokens and cards from the looks and faces of looks.py.

const CARD = { width: 100, height: 136, band: 38, foot: 30 };
const PLAIN_BAND = { tint: "#8b8577", ink: "#ffffff" };

/** The corners of a regular polygon about the origin, or of a star if `dent` pulls every second one in. */
function outline(corners, radius, turn = 0, dent = 1) {
  const points = range(corners).map((corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    const reach = radius * (corner % 2 ? dent : 1);
    return `${(reach * Math.sin(angle)).toFixed(1)} ${(-reach * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${points.join("L")}Z`;
}

const SHAPES = [
  outline(4, 20.5),
  outline(6, 19.5),
  "M-9-18H9L15-12V12L9 18H-9L-15 12V-12Z",
  outline(5, 19.5),
  "M-12-16H12Q16-16 16-12V12Q16 16 12 16H-12Q-16 16-16 12V-12Q-16-16-12-16Z",
  "M0-17A17 17 0 1 0 0 17A17 17 0 1 0 0-17Z",
  outline(24, 19.5, 0, 0.86),
  "M0-21C6-13 16-7 16 3A16 15 0 0 1-16 3C-16-7-6-13 0-21Z",
  "M-11-15H11L19-4L0 19L-19-4Z",
  "M-16-16H16V3Q16 14 0 20Q-16 14-16 3Z",
];
const MARKER_SHAPE = "M-13-18H13V19L0 11L-13 19Z";
/** What a score bears on cards, in the order of the pack's totals. Each is some 16 wide. */
const EMBLEMS = [
  outline(10, 8.5, 0, 0.45),
  "M-7 6L-8-5L-3.5-1L0-7L3.5-1L8-5L7 6Z",
  outline(8, 8.5, 0, 0.4),
  "M-6-7H6V1Q6 5 0 8Q-6 5-6 1Z",
  outline(3, 8.5),
  outline(6, 7.5),
];
const SHADES = ["#9c4a3c", "#5d4a8f", "#2f5f8f", "#96701c", "#2b7f8a", "#6b6f3a"];

/** A token about the origin, some 40 wide. It bears its letter, unless it is given something else to bear. */
function token(look, text) {
  const [, letter, tint, ink, shape, marker] = pooled(look);
  const d = marker ? MARKER_SHAPE : SHAPES[shape % SHAPES.length];
  const size = (text === undefined ? 16 : 24) * (String(text ?? letter).length > 1 ? 0.8 : 1);
  return [
    svg("path", { class: "token", d, fill: tint }),
    svg("path", { class: "facet", d, stroke: ink, transform: "scale(.74)" }),
    svg("path", { class: "gleam", d: "M-9.5-4A11 11 0 0 1-3-10.5" }),
    svg("text", { class: "letter", fill: ink, "font-size": size, y: marker ? -2 : 0 }, text ?? letter),
  ];
}

const kindName = (look) => pooled(look)[6];

function tokenPicture(look) {
  return picture("piece", 44, 44, kindName(look), placed(22, 22, 1, token(look)));
}

function emblem(number) {
  return svg("path", { class: "emblem", d: EMBLEMS[number % EMBLEMS.length] });
}

function cardWords(face) {
  const [id, , kinds, numbers, tokens, abilities] = pooled(face);
  const price = tokens.map(([look, count]) => `${count} ${kindName(look)}`);
  const features = [...new Set(kinds.map(kindName)), ...numbers];
  const printed = [features.join(", "), price.join(", ")].filter(Boolean).join("; ");
  return [`${id}: ${printed}`, ...abilities].join(" — ");
}

function cardPicture(face) {
  const [id, , kinds, numbers, tokens, abilities, emblems] = pooled(face);
  const { width, height, band } = CARD;
  const [, , tint = PLAIN_BAND.tint, ink = PLAIN_BAND.ink, shape] = kinds.length ? pooled(kinds[0]) : [];
  const whole = { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: 7 };
  const watermark = kinds.length ? SHAPES[shape % SHAPES.length] : outline(16, 20, 0, 0.6);
  return picture(
    "card", width, height, cardWords(face),
    svg("rect", { class: "stock", ...whole }),
    svg("rect", { class: "wash", ...whole, fill: tint }),
    placed(width / 2, 80, 1.35, svg("path", { class: abilities.length ? "watermark faint" : "watermark", d: watermark, fill: tint })),
    svg("path", { class: "band", d: `M.5 ${band}V7.5A7 7 0 0 1 7.5 .5H${width - 7.5}A7 7 0 0 1 ${width - 0.5} 7.5V${band}Z`, fill: tint }),
    fitted(id, width - 10, 8.5, { class: "name", x: 5, y: 10.5, fill: ink }),
    cardEmblems(emblems, ink, width - 10 - 19 * kinds.length),
    kinds.map((look, index) => placed(width - 13 - 19 * index, 25, 0.5, svg("g", { class: "pip", stroke: ink }, token(look)))),
    cardText(numbers.map((each) => each.replace(" ", "\u00a0")).join(" · "), abilities, height - (tokens.length ? CARD.foot : 4)),
    cardPrice(tokens),
  );
}

function cardEmblems(emblems, ink, room) {
  const widths = emblems.map(([, value]) => 19 + 10 * String(value).length);
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  const drawn = emblems.map(([number, value], index) => placed(
    sum(widths.slice(0, index)), 0, 1,
    svg("text", { class: "score", "font-size": 19 }, value), placed(widths[index] - 10, 0, 0.85, emblem(number)),
  ));
  return placed(5, 25, Math.min(1, room / sum([1, ...widths])), svg("g", { fill: ink }, drawn));
}

/** The card's numbers in words, then its abilities, in the largest type that has room. */
function cardText(numbers, abilities, bottom) {
  const room = CARD.width - 10;
  const captions = numbers ? wrapped(numbers, room, 8) : [];
  const top = CARD.band + 3 + 9 * captions.length;
  const linesAt = (size) => abilities.flatMap((text) => wrapped(text, room, size));
  const size = [11, 10, 9, 8, 7, 6].find((each) => linesAt(each).length * each * 1.12 <= bottom - top) ?? 5;
  const lines = linesAt(size);
  const first = top + Math.max(0, bottom - top - lines.length * size * 1.12) / 2 + size * 0.9;
  const centred = (y, className) => ({ class: className, x: CARD.width / 2, y });
  return [
    captions.map((line, index) => fitted(line, room, 8, centred(CARD.band + 10 + 9 * index, "number"))),
    lines.map((line, index) => fitted(line, room, size, centred(first + size * 1.12 * index, "ability"))),
  ];
}

/** Each token of a price bears its count. */
function cardPrice(tokens) {
  const step = Math.min(24, (CARD.width - 4) / tokens.length);
  return tokens.map(([look, count], index) =>
    placed(2 + step * (index + 0.5), CARD.height - 15, step / 39, svg("g", { class: "price" }, token(look, count))));
}

/** The back of a card. A deck also bears how many it has. */
function backPicture(label, shade, count) {
  const { width, height } = CARD;
  const inset = (by) => ({ x: by, y: by, width: width - 2 * by, height: height - 2 * by });
  return picture(
    count === 0 ? "card back-of-card bare" : "card back-of-card", width, height, count === undefined ? label : `${label}: ${count}`,
    svg("rect", { class: "cover", ...inset(0.5), rx: 7, fill: SHADES[shade % SHADES.length] }),
    svg("rect", { class: "border", ...inset(6), rx: 3 }),
    placed(width / 2, 58, 1, [30, 24].map((radius) => svg("path", { class: "border", d: outline(8, radius, 0.5) }))),
    count !== undefined && svg("text", { class: "letter", x: width / 2, y: 58, "font-size": 24 }, count),
    fitted(label, width - 20, 12, { class: "letter", "font-weight": 700, x: width / 2, y: 110 }),
  );
}

function deckPicture(label, count) {
  const back = (offset) => svg("rect", { class: "back", x: 1 + offset, y: 7 - offset, width: 32, height: 40, rx: 4 });
  const depth = Math.min(count, 3);
  return picture(
    count ? "deck" : "deck bare", 40, 48, `${label}: ${count}`,
    range(Math.max(depth, 1)).map((layer) => back(layer * 3)),
    svg("text", { class: "letter", x: 14 + 3 * Math.max(depth, 1), y: 30 - 3 * Math.max(depth, 1), "font-size": 15 }, count),
  );
}
