// Builds elements. Text only ever becomes a text node, so nothing that a user wrote can turn into markup.

const { pool, stories } = JSON.parse(document.getElementById("data").textContent);
const pooled = (number) => pool[number];

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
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

const range = (length) => Array.from({ length }, (_, index) => index);
