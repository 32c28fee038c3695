// Talks to server.py. The server holds everything, and each answer is the whole of page_state.py.

const LOOK_EVERY = 1000;
const BOT_PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;
const runToken = new URLSearchParams(location.search).get("token");

let state = null;
let queue = Promise.resolve();
let waiting = 0;
let botTimer;

const say = (code) => state.words[code];

async function ask(question, body = {}) {
  const headers = { "Content-Type": "application/json", "X-Table-Token": runToken };
  const response = await fetch(`/${question}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** Requests go one at a time, so that quick clicks keep their order. */
function inTurn(question, makeBody) {
  queue = queue.then(() => ask(question, makeBody())).then(receive, () => state && drawAlarm(true)).catch(reportError);
  return queue;
}

function receive(answer) {
  if (!answer.scene) return drawAlarm(false);
  state = answer;
  pool = answer.pool;
  draw();
  clearTimeout(botTimer);
  if (state.waits_for_a_bot) botTimer = setTimeout(() => dialog.open || command("bot"), BOT_PAUSE);
}

/** A command is meant for the table as it is when its turn comes, unless it names a position. */
async function command(name, details = {}) {
  document.body.ariaBusy = ++waiting > 0;
  await inTurn("command", () => ({ do: name, position: state.position, ...details }));
  document.body.ariaBusy = --waiting > 0;
}

/** Keeps up with packs that are saved, and with other tabs. */
async function keepLooking() {
  await inTurn("state", () => ({ version: state?.version }));
  setTimeout(keepLooking, LOOK_EVERY);
}

function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, children);
  element.addEventListener("click", onClick);
  return element;
}

/** Redraws a part of the page. The focus stays on the control of the same key, or else goes to the tray. */
function redraw(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement) && parent !== document.activeElement;
  const { key } = document.activeElement.dataset;
  parent.replaceChildren(filled(new DocumentFragment(), {}, children));
  if (!hadFocus) return;
  const same = [...parent.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  (same ?? byId("choices")).focus({ preventScroll: true });
}
