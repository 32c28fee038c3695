"""Prints facts and moves as sentences. Whatever is printed here reads back as the same value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from duel_dsl.engine.values import Move, Top, Value
from duel_dsl.ir.ruleset import Ruleset, Setting, Slot
from duel_dsl.ir.types import Type
from duel_dsl.language import facts
from duel_dsl.language.cells import EMPTY
from duel_dsl.language.dialect import Dialect, Heading, Role
from duel_dsl.language.facts import Amount, Count, Holder, Meaning, Measure
from duel_dsl.language.layout import INDENT, grid_lines


class Sentence(NamedTuple):
    """A step that is yet to be laid out. The rows of a grid follow its text, each on a new line."""

    role: Role
    text: str


class Printer:
    """Words the ids of one ruleset in one dialect.

    >>> Printer(rules, ENGLISH, ("Ada", "Ben")).sentence(ToPlay(1, fresh=False))
    'Ben is to play'
    """

    def __init__(self, rules: Ruleset, dialect: Dialect, names: Sequence[str] = ()) -> None:
        self.rules = rules
        self.dialect = dialect
        self.names = tuple(names) or dialect.players

    # Whole scenarios

    def scenario(self, title: str, steps: Iterable[Sentence], rules: Sequence[str] = ()) -> str:
        """One scenario, laid out as `fmt` would. With `rules`, it has a `rules:` line of its own."""
        heading = [self.heading("scenario", " ".join(title.split()))]
        if rules:
            heading.append(INDENT + self.heading("rules", ", ".join(rules)))
        return "".join(f"{line}\n" for line in (*heading, *self.step_lines(steps)))

    def heading(self, heading: Heading, text: str) -> str:
        return self._fill("heading", heading=self.dialect.heading(heading), text=text).rstrip()

    def step(self, role: Role, meaning: Meaning) -> Sentence:
        return Sentence(role, self.sentence(meaning))

    def step_lines(self, steps: Iterable[Sentence]) -> Iterator[str]:
        previous = None
        for role, text in steps:
            sentence, *rows = text.split("\n")
            yield f"{INDENT}{self.dialect.step_word(None if role == previous else role)} {sentence}"
            cells = [row.replace("|", " ").split() for row in rows]
            yield from (INDENT * 2 + line for line in grid_lines(cells))
            previous = role

    # Sentences

    def sentence(self, meaning: Meaning) -> str:
        """What follows `given`, `when` or `then`."""
        if isinstance(meaning, facts.Play):
            return self._play(meaning)
        if isinstance(meaning, facts.SetUp):
            return self._set_up(meaning)
        if isinstance(meaning, facts.Permission):
            return self._permission(meaning)
        if isinstance(meaning, facts.Change):
            return self._change(meaning)
        return self._situation(meaning)

    def _set_up(self, fact: facts.SetUp) -> str:
        match fact:
            case facts.NewGame():
                return self._fill("new-game")
            case facts.Seed(number):
                return self._fill("seed", number=number)
            case facts.SettingIs(id, value):
                return self._fill("setting", id=id, value=self._setting(value))
            case facts.CustomCard():
                return self._custom_card(fact)

    def _setting(self, value: Setting) -> str:
        if isinstance(value, bool):
            return self.dialect.words["true" if value else "false"]
        return self.listed(map(str, value)) if isinstance(value, tuple) else str(value)

    def _custom_card(self, card: facts.CustomCard) -> str:
        # A field that every card must have, such as its level, is said before the card's colour.
        leading = list(
            takewhile(lambda each: self.rules.fields[each.measure.id].required, card.numbers)
        )
        looks = [
            card.type,
            *(f"{each.measure.id} {each.wanted.number}" for each in leading),
            card.kind,
        ]
        features = [*map(self._amount, card.numbers[len(leading) :]), *card.abilities]
        price = self.listed(map(self._amount, card.price or ()))
        return self._fill(
            "custom-card",
            name=card.name,
            looks=" ".join(filter(None, looks)),
            price="" if card.price is None else self._fill("custom-card-price", tokens=price),
            features=self._fill("custom-card-features", features=self.listed(features))
            if features
            else "",
        )

    def _situation(self, fact: facts.Situation) -> str:
        match fact:
            case facts.Has(holder, amounts, only):
                template = (
                    "holds-count" if _is_a_players_row(holder) else "has-only" if only else "has"
                )
                return self._about(
                    holder, template, amounts=self.listed(map(self._amount, amounts))
                )
            case facts.IsEmpty(holder):
                return self._about(holder, "empty")
            case facts.Cells():
                return self._cells(fact)
            case facts.Cards(holder, cards, extent):
                form = "holds" if _is_a_players_row(holder) else "cards"
                # "Nothing" already says "only".
                return self._about(
                    holder, f"{form}-{extent if cards else 'among'}", cards=self._cards(cards)
                )
            case facts.Sees(player, cards, seen):
                return self._by(
                    player, "sees" if seen else "does-not-see", cards=self._cards(cards)
                )
            case facts.Started(player):
                return self._by(player, "started")
            case facts.ToPlay(player, fresh):
                return self._by(player, "starts-turn" if fresh else "to-play")
            case facts.Wins(player, by, only):
                return self._by(
                    player, "wins-only-by" if only else "wins-by" if by else "wins", victory=by
                )
            case facts.GoesOn():
                return self._fill("goes-on")
            case facts.IsDrawn():
                return self._fill("drawn")

    def _cells(self, fact: facts.Cells) -> str:
        grid = self.rules.places[fact.grid]
        if fact.drawn:
            kinds = [kind or EMPTY for _, kind in fact.cells]
            rows = (
                " ".join(kinds[start : start + grid.columns])
                for start in range(0, len(kinds), grid.columns)
            )
            return "\n".join([self._fill("grid", subject=grid.says), *rows])
        placements = (
            self._fill(
                "placement", kind=self.kind(kind), cells=" ".join(cell.name for cell in cells)
            )
            for kind, cells in groupby(fact.cells, key=lambda cell: cell.kind)
        )
        return self._fill("cells", subject=grid.says, placements=self.listed(placements))

    def _cards(self, cards: Iterable[facts.NamedCard]) -> str:
        return self.listed(
            card.id
            if card.chosen is None
            else self._fill("card-as", card=card.id, choice=card.chosen)
            for card in cards
        )

    def _change(self, fact: facts.Change) -> str:
        match fact:
            case facts.Changes(holder, amounts, sign):
                return self._about(
                    holder,
                    "gains" if sign > 0 else "loses",
                    amounts=self.listed(map(self._amount, amounts)),
                )
            case facts.Applies(trigger, fired):
                return self._fill("applies" if fired else "does-not-apply", trigger=trigger)
            case facts.NothingElse():
                return self._fill("nothing-else")

    def _permission(self, fact: facts.Permission) -> str:
        if isinstance(fact, facts.IsRefused):
            return self._because(self._fill("refused"), fact.because)
        move = self.move(fact.move.readings[0])
        match fact:
            case facts.Can(player):
                return self._by(player, "can", move=move)
            case facts.Cannot(player, _, because):
                return self._because(self._by(player, "cannot", move=move), because)
            case facts.Must(player):
                return self._by(player, "must", move=move)
            case facts.Ways(player, _, wanted):
                template = (
                    "no-ways" if wanted == Count(0) else "way" if wanted.number == 1 else "ways"
                )
                return self._by(player, template, count=self.count(wanted), move=move)

    def _because(self, sentence: str, rule: str | None) -> str:
        return self._fill("because", fact=sentence, rule=rule) if rule else sentence

    # Moves

    def _play(self, play: facts.Play) -> str:
        sentence = self.move(play.move.readings[0])
        if play.player is not None:
            sentence = self._by(play.player, "play", move=self.dialect.conjugated(sentence))
        return (
            self._fill("drawing", play=sentence, draws=self._draws(play.drawing))
            if play.drawing
            else sentence
        )

    def _draws(self, drawn: Sequence[str]) -> str:
        said: list[str] = []
        for outcome, run in groupby(drawn):
            count = len(list(run))
            said += (
                [self.tokens({outcome: count})]
                if count > 1 and outcome in self.rules.kinds
                else [outcome] * count
            )
        return self.listed(said)

    def move(self, move: Move) -> str:
        """A move with no player. A detail that it leaves out goes with the words that lead to it."""
        rule = self.rules.moves[move.rule]
        if rule.choices and not move.details:
            return rule.name
        types = {choice.id: choice.variable.type for choice in rule.choices}
        said: list[str] = []
        lead: list[str] = []
        for index, part in enumerate(rule.says):
            if not isinstance(part, Slot):
                lead.append(part)
                continue
            if part.choice in move.details:
                value = move.details[part.choice]
                if rule.says.count(part) > 1:
                    # A choice with several slots has one member in each.
                    value = value[rule.says[:index].count(part) :][:1]
                said += [*lead, self._detail(types[part.choice], value)]
            elif not said:
                said.append(rule.name)
            lead = []
        return " ".join(said + lead)

    def _detail(self, type: Type, value: Any) -> str:
        if isinstance(value, dict):
            return self.tokens(value)
        if isinstance(value, Top):
            return self._fill("top-of", deck=self.place(value.deck))
        if isinstance(value, tuple):
            return (" " if type.name == "cell" else ", ").join(
                self._detail(type, member) for member in value
            )
        return self.place(value) if type.name == "deck" else str(value)

    # The parts of sentences

    def subject(self, holder: Holder) -> str:
        if holder.spot.player is not None:
            return self.names[holder.spot.player]
        if holder.sort == "game":
            return self.dialect.words["game"]
        return holder.spot.id if holder.sort == "card" else self.place(holder.spot.id)

    def place(self, id: str) -> str:
        return self.rules.places[id].says

    def kind(self, id: str | None) -> str:
        return id or self.dialect.words["nothing"]

    def count(self, count: Count) -> str:
        return self._fill(count.bound, number=count.number) if count.bound else str(count.number)

    def amount(self, number: int, measure: Measure) -> str:
        return self._amount(Amount(Count(number), measure))

    def amounts(self, counts: Mapping[Measure, int]) -> str:
        return self.listed(self.amount(number, measure) for measure, number in counts.items())

    def tokens(self, counts: Mapping[str, int]) -> str:
        return self.amounts(
            {Measure("kind", kind): count for kind, count in counts.items() if count}
        )

    def _amount(self, amount: Amount) -> str:
        noun = self.noun(amount.measure, amount.wanted.number)
        if amount.wanted == Count(0):
            return self._fill("none", noun=noun)
        return self._fill("amount", count=self.count(amount.wanted), noun=noun)

    def noun(self, measure: Measure, number: int) -> str:
        """What is counted, in the form that follows this number."""
        singular, plural = self._noun_forms(measure)
        noun = singular if number == 1 else plural
        if measure.sort == "cards" and measure.id == "type":
            return self._fill("cards-of-type", type=measure.part, noun=noun)
        if measure.sort == "cards" and measure.id:
            return self._fill("cards-with", field=measure.id, value=measure.part, noun=noun)
        return self._fill("share", kind=measure.part, noun=noun) if measure.part else noun

    def _noun_forms(self, measure: Measure) -> tuple[str, str]:
        """A token's id is often an adjective, and a quantity's a mass noun, so they get no ending unasked."""
        dialect, id = self.dialect, measure.id
        if measure.sort in ("tokens", "cards"):
            word = dialect.words["token" if measure.sort == "tokens" else "card"]
            return word, dialect.plural(word)
        if measure.sort == "kind":
            return id, dialect.plural(id) if self.rules.kinds[id].marker else id
        if measure.sort == "quantity":
            says = self.rules.quantities[id].says
            return says, dialect.plural(says) if dialect.plural(says) == id.replace(
                "-", " "
            ) else says
        says = self.rules.counters[id].says if measure.sort == "counter" else id
        stems = dialect.stems(says)
        return stems.pop() if len(stems) == 1 else says, says

    def listed(self, items: Iterable[str]) -> str:
        return ", ".join(items) or self.dialect.words["nothing"]

    def value(self, value: Value) -> str:
        """Something that a rule looked at."""
        type, data = value
        if data is None or data == ():
            return self.dialect.words["nothing"]
        if type.many:
            return (" " if type.name == "cell" else ", ").join(
                self.value(Value(type.one, each)) for each in data
            )
        if type.name == "truth":
            return self._setting(bool(data))
        return self.names[data] if type.name == "player" else self._detail(type, data)

    def _about(self, holder: Holder, template: str, **parts: object) -> str:
        verb = self.place(holder.spot.id) if _is_a_players_row(holder) else ""
        if template == "holds-absent":
            verb = self.dialect.infinitive(verb)
        return self._fill(template, subject=self.subject(holder), verb=verb, **parts)

    def _by(self, player: int, template: str, **parts: object) -> str:
        return self._fill(template, subject=self.names[player], **parts)

    def _fill(self, template: str, /, **parts: object) -> str:
        return self.dialect.templates[template].format(**parts)


def _is_a_players_row(holder: Holder) -> bool:
    """Such a row is named by a verb, as in "player owns"."""
    return holder.sort == "row" and holder.spot.player is not None
