// Draws each state that the server sends, and connects the controls that are always there.

let drawnScene = "";

function drawWords() {
  document.documentElement.lang = byId("language").value = state.language;
  document.title = `${state.standing} · ${say("page-title")}`;
  for (const element of document.querySelectorAll("[data-says]")) element.textContent = say(element.dataset.says);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = say(element.dataset.label);
  sentence.placeholder = say("page-type");
}

function draw() {
  // Pointing changes only the marks, and the pieces must not be dealt again under the pointer.
  const scene = JSON.stringify([state.position, state.scene, state.log, state.company, Boolean(state.arranging)]);
  if (scene !== drawnScene) {
    drawnScene = scene;
    drawWords();
    redraw(byId("scene"), drawScene(state.scene));
    markChanges();
    magnify(null);
    drawLog();
  }
  byId("packs").textContent = state.packs.join(" + ");
  byId("undo").disabled = !state.can_undo;
  byId("arrange").ariaPressed = Boolean(state.arranging);
  byId("show-all").ariaPressed = state.hides_nothing;
  byId("show-all").disabled = Boolean(state.arranging);
  markPieces();
  drawTray();
  drawAlarm(false);
}

const CONTROLS = {
  undo: () => command("undo"),
  "new-game": openPlayers,
  arrange: () => command("arrange", { on: !state.arranging }),
  "show-all": () => command("show-everything", { on: !state.hides_nothing }),
  save: openSaving,
};
for (const [id, action] of Object.entries(CONTROLS)) byId(id).addEventListener("click", action);
byId("language").addEventListener("change", ({ target }) => command("speak", { language: target.value }));
byId("scene").addEventListener("click", onPieceClick);
addEventListener("keydown", onKey);
addEventListener("pointerover", ({ target, pointerType }) => magnify(pointerType === "mouse" ? target : null));
addEventListener("focusin", ({ target }) => magnify(target.matches?.(":focus-visible") ? target : null));
addEventListener("scroll", () => magnify(null));
keepLooking();
