// Choosing the players, saving a scenario, and looking through the cards.

const dialog = byId("dialog");

/** `onSubmit` sends a command. The dialog stays open, with the reason, if that goes wrong. */
function openDialog(title, onSubmit, ...children) {
  const fault = html("div", { role: "alert" });
  const form = html("form", {}, html("h2", { id: "dialog-title" }, title), children, fault);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await onSubmit(new FormData(form), event.submitter?.value);
    if (state.notice?.is_fault) redraw(fault, drawNotice(state.notice));
    else dialog.close();
  });
  dialog.replaceChildren(form);
  dialog.showModal();
}

const field = (label, control) => html("label", { class: "field" }, html("span", { class: "label" }, label), control);
const option = (value, text, isChosen) => html("option", { value, selected: isChosen ? "" : null }, text);
const dismiss = (code) => button({ class: "chip" }, () => dialog.close(), say(code));

function openPlayers() {
  const { players, names, sizes, bots } = state.company;
  const seats = range(Math.max(...sizes)).map((seat) => {
    const player = players[seat] ?? players.at(-1);
    const kinds = [option("", say("page-person"), !player), bots.map((bot) => option(bot, `${say("page-bot")} · ${bot}`, bot === player))];
    return html(
      "fieldset", {},
      field(`${say("page-seat")} ${seat + 1}`, html("select", { name: "players" }, kinds)),
      field(say("page-name"), html("input", { name: "names", value: names[seat] ?? "", maxlength: 40 })),
    );
  });
  const size = html("select", { name: "size" }, sizes.map((each) => option(each, each, each === players.length)));
  const keep = html("button", { class: "chip", value: "keep" }, say("page-keep-game"));
  const resize = () => {
    seats.forEach((seat, index) => (seat.hidden = seat.disabled = index >= size.value));
    keep.disabled = Number(size.value) !== players.length;
  };
  size.addEventListener("change", resize);
  resize();
  const send = (form, how) => command(how === "keep" ? "seat" : "deal", {
    players: form.getAll("players"), names: form.getAll("names").map((name) => name.trim()),
  });
  openDialog(
    say("page-players"), send, sizes.length > 1 && field(say("page-how-many"), size), seats,
    html("div", { class: "moves" }, html("button", { class: "offer first" }, say("page-deal")), keep, dismiss("page-cancel")),
  );
}

let lastFile;

async function openSaving() {
  await queue;
  const { file, title, facts } = await ask("saving");
  const { position } = state;
  const checks = facts.map((fact, number) =>
    html("label", { class: "fact" }, html("input", { type: "checkbox", name: "facts", value: number, checked: "" }), fact));
  const send = (form) => command("save", {
    file: (lastFile = form.get("file")), title: form.get("title"), facts: form.getAll("facts").map(Number), position,
  });
  openDialog(
    say("page-save-heading"), send,
    field(say("page-file"), html("input", { name: "file", value: lastFile ?? file, required: "", spellcheck: false })),
    field(say("page-scenario-title"), html("input", { name: "title", value: title })),
    html("fieldset", { class: "facts" }, html("legend", { class: "label" }, say("page-checks")), checks),
    html("div", { class: "moves" }, html("button", { class: "offer first" }, say("page-save")), dismiss("page-cancel")),
  );
}

/** The cards of one deck or, with no place, all those that the table does not show. */
function openBox(place) {
  const pickUp = (card, group) => {
    dialog.close();
    command("let-go");
    command("touch", { thing: card.thing, place: group.place });
  };
  const groups = state.arranging.box.filter((group) => !place || group.place === place).map((group) => [
    html("h3", { class: "label" }, group.label || say("page-out-of-play")),
    html("div", { class: "box" }, group.cards.map((card) =>
      button({ class: "option", "data-thing": card.thing }, () => pickUp(card, group), cardPicture(card.face)))),
  ]);
  openDialog(say("page-box"), () => {}, html("div", { class: "moves" }, dismiss("page-close")), groups);
}

// A bot waits while a dialog is open, so that what the dialog shows stays true.
dialog.addEventListener("close", () => {
  if (!dialog.open) dialog.replaceChildren();
  receive(state);
});
