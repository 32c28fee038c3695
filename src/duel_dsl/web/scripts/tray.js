// The tray beside the table: what can be done now, what was refused and why, and the log.

function drawTray() {
  byId("standing").textContent = state.arranging ? say("page-arranging") : state.standing;
  byId("tray").className = `seat-${state.scene.seats.findIndex((seat) => seat.to_move)}`;
  redraw(byId("purse"), state.pointing && drawPurse(state.scene.seats.find((seat) => seat.to_move)));
  redraw(byId("choices"), drawChoices());
  redraw(byId("said"), drawRefusal(state.refusal), drawNotice(state.notice));
}

/** On a phone the seats are out of sight, so the tray repeats what the player has. */
function drawPurse({ hand, shares }) {
  return [drawShare({ label: "", counts: hand.counts }), shares.slice(-1).map(drawShare)];
}

function drawChoices() {
  if (state.arranging) return drawArranging(state.arranging);
  if (state.pointing) return drawPointing(state.pointing);
  if (state.handover) {
    const taking = button({ class: "offer first", "data-key": "screen" }, () => command("take-the-screen"), state.handover);
    return [hint(say("page-handover")), taking];
  }
  return state.is_over && button({ class: "offer", "data-key": "again" }, openPlayers, say("page-players"));
}

const hint = (text) => html("p", { class: "hint" }, text);
const puttingBack = () => button({ class: "chip clear", "data-key": "clear" }, () => command("let-go"), `✕ ${say("page-clear")}`);

function drawPointing({ moves, rule, pointed, next, offers, remarks, is_asked: isAsked }) {
  const isBegun = pointed.length > 0 || rule !== "";
  const onTable = new Set(pieces().filter(standsForThing).map((each) => each.dataset.thing));
  const offTable = (options) => options.filter(({ thing }) => !onTable.has(thing));
  const areAllOffered = !pointed.length && next.length <= offers.filter((offer) => offer.has_choices).length;
  const question = moves.find((move) => move.rule === rule) ?? (isAsked && moves.length === 1 && moves[0]);
  const card = pointed.findLast((each) => each.face !== undefined);
  const advice = question?.text || (next.length > 0 && (isBegun ? !offers.length && say("page-point-more") : say("page-point")));
  const isOffered = (move) => !move.has_choices && offers.some((offer) => offer.rule === move.rule);
  return [
    remarks.map(hint),
    html(
      "div", { class: "chosen" },
      card && html("div", { class: "close-up" }, cardPicture(card.face)),
      html(
        "div", { class: "offers" }, advice && hint(advice),
        html(
          "div", { class: "options" },
          offTable(pointed).map((each) => drawOption(each, true)),
          !areAllOffered && offTable(next).map((each) => drawOption(each, false)),
        ),
        offers.map((offer, index) => drawOffer(offer, index === 0 && isBegun && (offer.is_spelt || offers.length === 1))),
      ),
    ),
    html(
      "div", { class: "moves", role: "group", "aria-label": say("page-moves") },
      (moves.length > 1 || rule) && moves.filter((move) => !isOffered(move)).map((move) => drawMove(move, move.rule === rule)),
      isBegun && puttingBack(),
    ),
  ];
}

/** A move that is not possible can still be chosen, to be told why. */
function drawMove({ rule, name, text, is_possible: isPossible }, isChosen) {
  const attributes = { class: isPossible ? "chip" : "chip closed", title: text, "aria-pressed": isChosen };
  return button({ ...attributes, "data-rule": rule, "data-key": `move ${rule}` }, () => command("mean", { rule }), name);
}

function drawOption({ thing, label, look, face }, isPointed) {
  const attributes = { class: isPointed ? "option" : "option legal", "aria-pressed": isPointed, "data-face": face };
  const shown = face === undefined ? [look !== undefined && tokenPicture(look), label] : cardPicture(face);
  return button({ ...attributes, "data-thing": thing, "data-key": thing }, () => command("point", { thing }), shown);
}

function drawPayment(looks) {
  const counts = Map.groupBy(looks, (look) => look);
  return html("span", { class: "payment" }, [...counts].map(([look, { length }]) => html("span", {}, tokenPicture(look), length)));
}

function drawOffer({ rule, label, text, ways: [usual, ...others], more }, isFirst) {
  // The number of a way holds only for the position in which it was offered.
  const { position } = state;
  const playing = (way, className, ...children) => button(
    { class: className, "aria-label": way.sentence, title: text, "data-rule": rule, "data-key": `way ${way.sentence}` },
    () => command("play", { way: way.number, position }), children,
  );
  return [
    playing(usual, isFirst ? "offer first" : "offer", html("span", {}, label), drawPayment(usual.payment)),
    others.length > 0 && html(
      "div", { class: "payments" }, html("span", { class: "label" }, say("page-pay-otherwise")),
      others.map((way) => playing(way, "chip", way.payment.length ? drawPayment(way.payment) : say("page-pay-nothing"))),
    ),
    more && hint(more),
  ];
}

function drawArranging({ piece: held, choices }) {
  const choose = ({ id, label, look }) =>
    button({ class: "option", "data-key": `kind ${id}` }, () => command("choose-for-card", { kind: id }), tokenPicture(look), label);
  const shown = held && (held.face === undefined ? tokenPicture(held.look) : cardPicture(held.face));
  return [
    html(
      "div", { class: "chosen" },
      held && html("div", { class: "close-up" }, shown),
      html(
        "div", { class: "offers" }, hint(say(held ? "page-put-down" : "page-arrange-help")),
        choices.length > 0 && html("div", { class: "options" }, html("span", { class: "label" }, say("page-counts-as")), choices.map(choose)),
        button({ class: "offer", "data-key": "play-on" }, () => command("arrange", { on: false }), say("page-play-on")),
      ),
    ),
    html(
      "div", { class: "moves" },
      button({ class: "chip", "data-key": "box" }, () => openBox(), say("page-box")),
      button({ class: "chip", "data-key": "clear-table" }, () => command("clear-table"), say("page-clear-table")),
      held && puttingBack(),
    ),
  ];
}

function drawRule({ id, text, where }) {
  return html("p", { class: "rule", title: where }, text.replace(/ (?=[:;?!»])/g, "\u00a0"), " ", html("code", {}, id));
}

function drawRefusal(refusal) {
  // Beside a move that can be made, the refusal of another is only a remark.
  return refusal && html(
    "div", { class: state.pointing?.offers.length && state.pointing.pointed.length ? "refusal mild" : "refusal" },
    html("b", {}, refusal.heading), refusal.rules.map(drawRule), refusal.advice.map((line) => html("p", {}, line)),
  );
}

function drawNotice(notice) {
  return notice && html("div", { class: notice.is_fault ? "notice refusal" : "notice" }, notice.lines.map((line) => html("p", {}, line)));
}

function drawLog() {
  const entries = state.log.map(({ seat, move, changes: changed, rules }) => html(
    "li", { class: `seat-${seat}` },
    html("b", {}, move), changed.length > 0 && html("p", {}, changed.join(" · ")), rules.map(drawRule),
  ));
  redraw(byId("log"), entries.length ? entries.reverse() : html("li", { class: "none" }, say("page-log-empty")));
  byId("last-move").textContent = state.log.at(-1)?.move ?? "";
}

function drawAlarm(isOffline) {
  const faults = state.pack_faults.map(({ where, text }) => html("p", {}, html("code", {}, where), " ", text));
  const heading = isOffline ? say("page-offline") : faults.length > 0 && say("page-pack-fault");
  const alarm = heading ? [html("b", {}, heading), ...faults] : [];
  // An alert is read out whenever it is touched.
  if (alarm.map((part) => part.textContent).join("") !== byId("alarm").textContent) redraw(byId("alarm"), alarm);
}
