// Builds elements. Text only ever becomes a text node, so nothing that a user wrote can turn into markup.

/** What pool.py holds. The report sets it once, and the table with each answer. */
let pool = [];
const pooled = (number) => pool[number];
const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function picture(className, width, height, label, ...children) {
  const attributes = { class: className, viewBox: `0 0 ${width} ${height}`, width, height, role: "img" };
  return svg("svg", attributes, svg("title", {}, label), children);
}

function placed(x, y, scale, ...children) {
  return svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, children);
}

const gauge = document.createElement("canvas").getContext("2d");
const typeface = getComputedStyle(document.documentElement).getPropertyValue("--sans");

/** Text that is squeezed if it would be wider than its room. */
function fitted(text, room, size, attributes) {
  gauge.font = `${attributes["font-weight"] ?? 400} ${size}px ${typeface}`;
  const squeezed = gauge.measureText(text).width > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { "font-size": size, ...attributes, ...squeezed }, text);
}

/** The lines that text takes at this size, broken between words. */
function wrapped(text, room, size) {
  gauge.font = `400 ${size}px ${typeface}`;
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && gauge.measureText(longer).width <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

const range = (length) => Array.from({ length }, (_, index) => index);
