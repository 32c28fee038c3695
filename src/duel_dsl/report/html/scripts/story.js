// One scenario of stories.py: its steps, beside a drawing that follows whichever of them is chosen.

const LONG_STORY = 20;

function readShot(number) {
  const [changes, standing, citations, wrongCells, caption, namedCells] = pooled(number);
  return { changes, standing: pooled(standing), citations, wrongCells, namedCells, caption: caption.map(pooled) };
}

function readSentence(number) {
  const [keyword, text, rows, comment, atFault] = pooled(number);
  return { keyword, text, rows, comment, atFault };
}

/** All that a search should find a story by: its text, and the ids that its steps were read as. */
function storyWords([givens, steps, , , shots, ids]) {
  const sentences = [...givens, ...steps].map(readSentence).flatMap(({ text, rows, comment }) => [text, ...rows, comment]);
  const citations = shots.flatMap((shot) => readShot(shot).citations).flatMap((each) => pooled(each).slice(0, 2));
  return { lines: [...new Set([...sentences, ...citations])], ids: ids.map(pooled) };
}

/** Keeps a line from breaking inside an id, or between a count and what it counts. */
function unbroken(text) {
  const parts = text.split(/((?<!\S)(?:\d+ \S+|\S+-\S+))/);
  return parts.map((part, index) => (index % 2 ? html("span", { class: "unbroken" }, part) : part));
}

function drawSentence({ keyword, text, rows, comment, atFault }) {
  return html(
    "span", { class: atFault ? "sentence at-fault" : "sentence" },
    html("span", { class: "keyword" }, keyword), " ",
    html("span", {}, unbroken(text), comment && html("i", { class: "comment" }, ` ${comment}`)),
    rows.length > 0 && html("span", { class: "rows" }, rows.join("\n")),
  );
}

/** A rule is quoted the first time that it bears on a scenario, and only named after that. */
function drawCitation(number, quoted) {
  const [id, text, origin, refuses] = pooled(number);
  const quote = !quoted.has(number) && ` ${text}`;
  quoted.add(number);
  const attributes = { class: refuses ? "citation refuses" : "citation", title: origin };
  return html("span", attributes, html("code", {}, id), quote);
}

class Story {
  /** `linkTo` gives the address of a step, and `onChoice` is told of each step that the reader chooses. */
  constructor([givens, steps, names, panels, shots], linkTo, onChoice) {
    Object.assign(this, { linkTo, onChoice });
    this.names = pooled(names);
    this.panels = panels;
    this.shots = shots.map(readShot);
    /** The sentences of each stop: all the givens for the first, then one step each. */
    this.stops = [givens, ...steps.map((step) => [step])].map((stop) => stop.map(readSentence));
    this.buttons = [];
    this.quoted = new Set();
    this.list = html("ol", { class: "steps" }, this.stops.map((_, index) => this.drawStop(index)));
    this.isLong = this.list.classList.toggle("long", this.stops.length >= LONG_STORY);
    this.element = html("div", { class: "story" }, this.list);
    if (this.shots.length) this.illustrate();
  }

  drawStop(index) {
    const blank = this.shots.length > 0 && html("i", { class: "comment" }, say("script-blank"));
    const sentences = this.stops[index].length ? this.stops[index].map(drawSentence) : blank;
    if (index >= this.shots.length) return html("li", this.shots.length ? { class: "unreached", "data-says": say("script-not-run") } : { class: "unrun" }, sentences);
    const citations = this.shots[index].citations.map((citation) => drawCitation(citation, this.quoted));
    const button = html("button", { type: "button", tabindex: -1 }, sentences, citations);
    button.addEventListener("click", () => this.choose(index));
    this.buttons.push(button);
    return html("li", {}, button);
  }

  illustrate() {
    let position = this.panels.map(() => new Map());
    this.positions = this.shots.map(({ changes }) => (position = changed(position, changes)));
    this.drawing = html("div");
    this.caption = html("figcaption");
    this.element.append(html("figure", {}, this.drawControls(), this.drawing, this.caption));
    this.show(this.keyMoment());
  }

  drawControls() {
    const stepper = (label, sign, by) => {
      const button = html("button", { type: "button", tabindex: -1, "aria-label": label }, sign);
      button.addEventListener("click", () => this.choose(this.at + by));
      return button;
    };
    this.slider = html("input", { type: "range", tabindex: -1, "aria-label": say("script-step"), max: this.shots.length - 1 });
    this.slider.addEventListener("input", () => this.choose(this.slider.valueAsNumber));
    this.counter = html("a", { tabindex: -1, title: say("script-step-link") });
    const controls = [stepper(say("script-previous"), "‹", -1), this.slider, stepper(say("script-next"), "›", 1), this.counter];
    return html("div", { class: "controls" }, controls);
  }

  /** The step that went wrong, or else the last move, or else the first thing said of the position. */
  keyMoment() {
    const fault = this.stops.findIndex((stop) => stop.some((sentence) => sentence.atFault));
    const last = this.shots.length - 1;
    return fault >= 0 ? Math.min(fault, last) : this.lastMove(last) || Math.min(1, last);
  }

  lastMove(index) {
    while (index > 0 && !this.shots[index].caption.length) index--;
    return index;
  }

  show(wanted) {
    const index = Math.max(0, Math.min(wanted, this.shots.length - 1));
    const move = this.lastMove(index);
    const [before, after] = [this.positions[Math.max(move - 1, 0)], this.positions[index]];
    this.drawing.replaceChildren(drawTable(this.panels, this.names, before, after, this.shots[index]));
    this.drawCaption(this.shots[move].caption, this.shots[index].standing);
    this.select(index);
  }

  drawCaption([move, ...changes], standing) {
    const told = html("span", {}, changes.map((change) => say("script-changes", { change })), `${standing}.`);
    this.caption.replaceChildren(html("b", {}, move ? say("script-after", { move }) : say("script-at-start")), told);
  }

  select(index) {
    const [old, chosen] = [this.buttons[this.at ?? index], this.buttons[index]];
    old.tabIndex = -1;
    old.removeAttribute("aria-current");
    chosen.tabIndex = 0;
    chosen.setAttribute("aria-current", "step");
    // Announcing starts with the reader's first choice, or every scenario would speak up as it scrolled into view.
    if (this.at !== undefined) this.caption.setAttribute("aria-live", "polite");
    this.at = this.slider.value = index;
    this.counter.textContent = index ? say("script-step-of", { part: index, whole: this.stops.length - 1 }) : say("script-start");
    this.counter.href = this.linkTo(index);
    this.revealStep();
  }

  /** Scrolls a long list of steps, and never the page. */
  revealStep() {
    if (!this.isLong || !this.shots.length) return;
    const { list } = this;
    const { offsetTop, offsetHeight } = this.buttons[this.at];
    if (offsetTop < list.scrollTop || offsetTop + offsetHeight > list.scrollTop + list.clientHeight) {
      list.scrollTop = offsetTop - list.clientHeight / 2;
    }
  }

  choose(index) {
    if (!this.shots.length) return;
    this.show(index);
    this.wasStepped = true;
    this.onChoice(this.at);
  }

  /** Moves by the keyboard, which takes the focus along. */
  go(index) {
    this.choose(index);
    this.buttons[this.at]?.focus({ preventScroll: true });
  }
}
