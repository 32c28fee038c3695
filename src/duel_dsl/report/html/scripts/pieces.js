// Draws tokens and cards from the looks and faces of looks.py.

const CARD = { width: 90, height: 108 };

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

/** A token about the origin, some 40 wide. It bears its letter, unless it is given something else to bear. */
function token(look, text) {
  const [, letter, tint, ink, shape, marker] = pooled(look);
  const d = marker ? MARKER_SHAPE : SHAPES[shape % SHAPES.length];
  const size = String(text ?? letter).length > 1 ? 13 : 16;
  return [
    svg("path", { class: "token", d, fill: tint }),
    svg("path", { class: "facet", d, stroke: ink, transform: "scale(.78)" }),
    svg("text", { class: "letter", fill: ink, "font-size": size, y: marker ? -2 : 0 }, text ?? letter),
  ];
}

const kindName = (look) => pooled(look)[0];

function tokenPicture(look) {
  return picture("piece", 44, 44, kindName(look), placed(22, 22, 1, token(look)));
}

function cardWords(face) {
  const [id, , kinds, numbers, tokens, abilities] = pooled(face);
  const price = tokens.map(([look, count]) => `${count} ${kindName(look)}`);
  const features = [...kinds.map(kindName), ...numbers, ...abilities];
  return `${id}: ${[features.join(", "), price.join(", ")].filter(Boolean).join("; ")}`;
}

function cardPicture(face) {
  const [id, , kinds, numbers, tokens, abilities] = pooled(face);
  const { width, height } = CARD;
  const [, , tint, ink] = kinds.length ? pooled(kinds[0]) : [];
  const band = `M1 22V7Q1 1 7 1H${width - 7}Q${width - 1} 1 ${width - 1} 7V22Z`;
  return picture(
    "card", width, height, cardWords(face),
    svg("rect", { class: "stock", x: 1, y: 1, width: width - 2, height: height - 2, rx: 6 }),
    svg("path", { class: "band", d: band, fill: tint ?? "#d9d3c5" }),
    fitted(id, width - 8, 10, { class: "name", "font-weight": 700, x: width / 2, y: 12, fill: ink ?? "#000" }),
    kinds.map((look, index) => placed(width - 14, 36 + 20 * index, 0.48, token(look))),
    cardLines(numbers, abilities, kinds.length),
    cardPrice(tokens),
  );
}

function cardLines(numbers, abilities, besideTokens) {
  const lines = [...numbers, ...abilities];
  const step = Math.min(13, 46 / lines.length);
  return lines.map((line, index) => {
    const room = CARD.width - (index <= besideTokens && besideTokens ? 32 : 12);
    const attributes = { class: index < numbers.length ? "number" : "ability", x: 7, y: 36 + step * index };
    return fitted(line, room, Math.min(11, step), attributes);
  });
}

function cardPrice(tokens) {
  const step = Math.min(20, (CARD.width - 8) / tokens.length);
  return tokens.map(([look, count], index) =>
    placed(4 + step * (index + 0.5), CARD.height - 14, step / 41, token(look),
      svg("text", { class: "price", y: -31, "font-size": 23 }, count)));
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
