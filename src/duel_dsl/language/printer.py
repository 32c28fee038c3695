"""Prints facts and moves as sentences. Whatever is printed here reads back as the same value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise, takewhile
from operator import contains
from typing import Any, NamedTuple

from duel_dsl.engine.values import Move, Player, Spot, Top, Value
from duel_dsl.ir.ruleset import Choice, Ruleset, Setting, Slot
from duel_dsl.ir.seats import usual_count
from duel_dsl.ir.types import Type
from duel_dsl.language import facts
from duel_dsl.language.cells import EMPTY
from duel_dsl.language.dialect import Dialect, Heading, Role
from duel_dsl.language.facts import Amount, Count, Fact, Holder, Meaning, Measure, exactly
from duel_dsl.language.layout import INDENT, grid_lines
from duel_dsl.language.names import Names

CARDS = Measure("cards")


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
        self.things = Names(rules, dialect)
        self._usual_names = tuple(each[0] for each in self.things.seats())
        self.names = tuple(names) or self._usual_names

    # Whole scenarios

    def scenario(
        self,
        title: str,
        steps: Iterable[Sentence],
        rules: Sequence[str] = (),
        players_of_file: int = 0,
    ) -> str:
        """One scenario, laid out as `fmt` would. With `rules`, it has a `rules:` line of its own.

        It has a `players:` line unless the file, or else the rules, would seat as many anyway.
        """
        heading = [self.heading("scenario", " ".join(title.split()))]
        if rules:
            heading.append(INDENT + self.heading("rules", ", ".join(rules)))
        if len(self.names) != (players_of_file or usual_count(self.rules.seats.allowed)):
            are_built_in = all(map(contains, self.things.seats(), self.names))
            names = [str(len(self.names))] if are_built_in else self.names
            heading.append(INDENT + self.heading("players", ", ".join(names)))
        return "".join(f"{line}\n" for line in (*heading, *self.step_lines(steps)))

    def heading(self, heading: Heading, text: str) -> str:
        template = self.dialect.templates["heading"]
        return template.format(heading=self.dialect.heading(heading), text=text).rstrip()

    def step(self, role: Role, meaning: Meaning) -> Sentence:
        return Sentence(role, self.sentence(meaning))

    def step_line(self, opening: str, text: str, continuing: str = "") -> str:
        """A sentence after the keyword of its role, or after "and" or "but"."""
        return self._fill(opening, continuing, text=text)

    def step_lines(self, steps: Iterable[Sentence]) -> Iterator[str]:
        previous = None
        for role, text in steps:
            sentence, *rows = text.split("\n")
            yield INDENT + self.step_line(role, sentence, "and" if role == previous else "")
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
        if isinstance(meaning, facts.Not):
            return self._not(meaning.fact)
        return self._situation(meaning)

    def _not(self, fact: Fact) -> str:
        match fact:
            case facts.GoesOn():
                return self._fill("not-goes-on")
            case facts.Wins(player, None):
                return self._by(player, "not-wins")
            case facts.ToPlay(player, False):
                return self._by(player, "not-to-play")
            case facts.IsRefused(None):
                return self._fill("not-refused")
            case facts.Must(player, move):
                return self._by(player, "not-must", move=self.move(move.readings[0]))
        return self._fill("not", fact=self.sentence(fact))

    def _set_up(self, fact: facts.SetUp) -> str:
        match fact:
            case facts.NewGame():
                return self._fill("new-game")
            case facts.Seed(number):
                return self._fill("seed", number=number)
            case facts.SettingIs(id, value):
                return self._fill("setting", id=id, value=self.setting(value))
            case facts.CustomCard():
                return self._custom_card(fact)

    def setting(self, value: Setting) -> str:
        if isinstance(value, bool):
            return self.dialect.words["true" if value else "false"]
        return self.listed(map(str, value)) if isinstance(value, tuple) else str(value)

    def _custom_card(self, card: facts.CustomCard) -> str:
        # A field that every card must have, such as its level, is said apart from its other numbers.
        leading = list(
            takewhile(lambda each: self.rules.fields[each.measure.id].required, card.numbers)
        )
        features = [*map(self._amount, card.numbers[len(leading) :]), *card.abilities]
        price = self._amounts(card.price or ())
        agreeing = partial(
            self.things.agreeing, feminine=self.things.counted(CARDS).feminine, plural=False
        )
        said = self._fill(
            "custom-card",
            name=card.name,
            type=agreeing("card-types", card.type or ""),
            kind=agreeing("tokens", card.kind or ""),
            numbers=" ".join(self._field(each.measure.id, each.wanted.number) for each in leading),
            price="" if card.price is None else self._fill("custom-card-price", tokens=price),
            features=self._fill("custom-card-features", features=self.listed(features))
            if features
            else "",
        )
        return " ".join(said.split())

    def _field(self, id: str, value: object) -> str:
        return self._fill("field-value", field=self.things.word("fields", id), value=value)

    def _situation(self, fact: facts.Situation) -> str:
        match fact:
            case facts.Has(holder, amounts, only):
                form = "holds-count" if _is_named_by_a_verb(holder) else "has"
                template = f"{form}-only" if only else form
                return self._counts(holder, template, amounts)
            case facts.IsEmpty(holder):
                return self._about(holder, "empty")
            case facts.Cells():
                return self._cells(fact)
            case facts.Cards(holder, cards, extent):
                form = "holds" if _is_named_by_a_verb(holder) else "cards"
                # "Nothing" already says "only".
                template = f"{form}-{extent if cards else 'among'}"
                return self._about(holder, template, not cards, cards=self._cards(cards))
            case facts.Sees(player, cards, seen):
                return self._by(
                    player, "sees" if seen else "does-not-see", cards=self._cards(cards)
                )
            case facts.SeesSecret(player, secret, seen):
                template = "sees-secret" if seen else "does-not-see-secret"
                return self._by(player, template, secret=self._secret(secret))
            case facts.NamesPlayer(card, field, player):
                parts = {"card": card, "field": self.things.word("fields", field)}
                if player is None:
                    return self._fill("names-nobody", **parts)
                return self._by(player, "names-player", **parts)
            case facts.TurnIs(number):
                return self._fill("turn-is", number=number)
            case facts.Started(player):
                return self._by(player, "started")
            case facts.ToPlay(player, fresh):
                return self._by(player, "starts-turn" if fresh else "to-play")
            case facts.Wins(player, by, only):
                return self._by(
                    player,
                    "wins-only-by" if only else "wins-by" if by else "wins",
                    victory=by and self.things.word("victories", by),
                )
            case facts.GoesOn():
                return self._fill("goes-on")
            case facts.IsDrawn():
                return self._fill("drawn")

    def _secret(self, spot: Spot) -> str:
        words = self.things.secret(spot.id)
        if spot.player is None:
            return words
        return f"{self._fill('secret-of', secret=words)} {self.names[spot.player]}"

    def _cells(self, fact: facts.Cells) -> str:
        columns, subject = self.rules.places[fact.grid].columns, self.place(fact.grid)
        if fact.drawn:
            kinds = [self.drawn(kind) for _, kind in fact.cells]
            rows = (
                " ".join(kinds[start : start + columns]) for start in range(0, len(kinds), columns)
            )
            return "\n".join([self._fill("grid", subject=subject), *rows])
        runs = groupby(fact.cells, key=lambda cell: cell.kind)
        placements = [self._placement(kind, [cell.name for cell in cells]) for kind, cells in runs]
        case = "" if fact.cells[:1] and fact.cells[0].kind else "none"
        return self._fill("cells", case, subject=subject, placements=self.listed(placements))

    def _placement(self, kind: str | None, cells: Sequence[str]) -> str:
        amount = self.amount(len(cells), Measure("kind", kind)) if kind else self.kind(None)
        return self._fill("placement", kind=self.kind(kind), amount=amount, cells=self.cells(cells))

    def drawn(self, kind: str | None) -> str:
        """What stands for a token in the drawing of a grid, where it must be one word."""
        name = self.kind(kind) if kind else EMPTY
        return kind if kind and " " in name else name

    def _cards(self, cards: Iterable[facts.NamedCard]) -> str:
        return self.listed(
            card.id
            if card.chosen is None
            else self._fill(
                "card-as", card=card.id, choice=self.things.word("tokens", str(card.chosen))
            )
            for card in cards
        )

    def _change(self, fact: facts.Change) -> str:
        match fact:
            case facts.Changes(holder, amounts, sign):
                return self._counts(holder, "gains" if sign > 0 else "loses", amounts)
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
        move = play.move.readings[0]
        said = self.move(move)
        sentence = self._fill(
            "play",
            "nobody" if play.player is None else "",
            subject="" if play.player is None else self.names[play.player],
            move=said,
            conjugated=self.things.conjugated(move.rule, said),
        )
        if play.drawing:
            return self._fill("drawing", play=sentence, draws=self._draws(play.drawing))
        return sentence

    def _draws(self, drawn: Sequence[str]) -> str:
        said: list[str] = []
        for outcome, run in groupby(drawn):
            count = len(list(run))
            said += (
                [self.tokens({outcome: count})]
                if count > 1 and outcome in self.rules.kinds
                else [self.things.word("tokens", outcome)] * count
            )
        return self.listed(said)

    def move(self, move: Move) -> str:
        """A move with no player. A detail that it leaves out goes with the words that lead to it."""
        rule = self.things.move(move.rule)
        if rule.choices and not move.details:
            return rule.name
        choices = {choice.id: choice for choice in rule.choices}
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
                said += [*lead, self._pick(choices[part.choice], value)]
            elif not said:
                said.append(rule.name)
            lead = []
        return self.dialect.joined(" ".join(said + lead))

    def _pick(self, choice: Choice, value: Any) -> str:
        if choice.blind and isinstance(value, Top):
            return self._fill("top-of", "blind", deck=self.place(value.deck))
        return self._detail(choice.variable.type, value)

    def _detail(self, type: Type, value: Any) -> str:
        if isinstance(value, dict):
            return self.tokens(value)
        if isinstance(value, Top):
            return self._fill("top-of", deck=self.place(value.deck))
        if type.any_grid:
            return self._cells_of_any_grid(value if isinstance(value, tuple) else (value,))
        if isinstance(value, tuple):
            members = [self._detail(type, member) for member in value]
            return (
                self.cells(members) if type.name == "cell" else self._series("list", members, ", ")
            )
        if type.name == "deck":
            return self.place(value)
        if type.name == "player":
            return self.names[int(value)]
        return self.things.word("tokens" if type.name == "kind" else "choices", str(value))

    def _cells_of_any_grid(self, names: Sequence[str]) -> str:
        """Once one cell has been given its grid, so is each after it."""
        said: list[str] = []
        for name in names:
            grid, _, cell = name.rpartition(" ")
            needs_grid = grid or " " in "".join(said)
            grid = grid or self.rules.grids[0].id
            said.append(f"{self.place(grid)} {cell}" if needs_grid else cell)
        return self.listed(said) if " " in "".join(said) else self.cells(said)

    # The parts of sentences

    def subject(self, holder: Holder) -> str:
        if holder.spot.player is not None:
            return self.names[holder.spot.player]
        if holder.sort == "game":
            return self.dialect.words["game"]
        return holder.spot.id if holder.sort == "card" else self.place(holder.spot.id)

    def place(self, id: str) -> str:
        return self.things.place(id)

    def kind(self, id: str | None) -> str:
        return self.things.word("tokens", id) if id else self.dialect.words["nothing"]

    def count(self, count: Count) -> str:
        return self._fill(count.bound, number=count.number) if count.bound else str(count.number)

    def amount(self, number: int, measure: Measure) -> str:
        return self._amount(Amount(Count(number), measure))

    def amounts(self, counts: Mapping[Measure, int]) -> str:
        return self._amounts(exactly(counts))

    def tokens(self, counts: Mapping[str, int]) -> str:
        return self.amounts(
            {Measure("kind", kind): count for kind, count in counts.items() if count}
        )

    def _amounts(self, amounts: Sequence[Amount]) -> str:
        case = "" if _are_all_none(amounts) else "among some"
        said = [self._amount(amount, case) for amount in amounts]
        for at, (earlier, later) in enumerate(pairwise(amounts), 1):
            if self.things.may_share_a_noun(earlier.measure, later.measure):
                number, kind = later.wanted.number, self.noun(later.measure, later.wanted.number)
                noun = f"{self.noun(Measure('tokens'), number)} {kind}"
                said[at] = self._fill("amount", count=self.count(later.wanted), noun=noun)
        return self.listed(said)

    def _amount(self, amount: Amount, case: str = "") -> str:
        noun = self.noun(amount.measure, amount.wanted.number)
        if amount.wanted != Count(0):
            return self._fill("amount", count=self.count(amount.wanted), noun=noun)
        gender = "feminine" if self.things.counted(amount.measure).feminine else ""
        return self._fill("none", case or gender, noun=noun)

    def noun(self, measure: Measure, number: int) -> str:
        """What is counted, in the form that follows this number."""
        name, plural = self.things.counted(measure), not self.dialect.is_singular(number)
        noun = name.many if plural else name.one
        if measure.part is None:
            return noun
        if measure.sort == "cards" and measure.id != "type":
            return self._fill(
                "cards-with", field_value=self._field(measure.id, measure.part), noun=noun
            )
        template, section = (
            ("cards-of-type", "card-types") if measure.sort == "cards" else ("share", "tokens")
        )
        id = str(measure.part)
        agreeing = self.things.agreeing(section, id, feminine=name.feminine, plural=plural)
        return self._fill(template, type=id, kind=id, agreeing=agreeing, noun=noun)

    def listed(self, items: Iterable[str]) -> str:
        return self._series("list", list(items), ", ") or self.dialect.words["nothing"]

    def cells(self, names: Sequence[str]) -> str:
        return self._series("cell-list", names, self.dialect.templates["between-cells"])

    def _series(self, template: str, items: Sequence[str], between: str) -> str:
        if len(items) < 2:
            return "".join(items)
        return self._fill(template, first=between.join(items[:-1]), last=items[-1])

    def value(self, value: Value) -> str:
        """Something that a rule looked at."""
        type, data = value
        if data is None or data == ():
            return self.dialect.words["nothing"]
        if type.many:
            return (" " if type.name == "cell" else ", ").join(
                self.value(Value(type.one, each)) for each in data
            )
        if isinstance(data, Player):
            return self.names[data.seat]
        if type.name == "truth":
            return self.setting(bool(data))
        return self._detail(type, data)

    def _counts(self, holder: Holder, template: str, amounts: Sequence[Amount]) -> str:
        return self._about(holder, template, _are_all_none(amounts), amounts=self._amounts(amounts))

    def _about(self, holder: Holder, template: str, is_none: bool = False, **parts: object) -> str:
        if _is_named_by_a_verb(holder):
            verb = self.place(holder.spot.id)
            denial, having_nothing = self.dialect.denial(verb), self.dialect.having_nothing(verb)
            parts |= {"verb": verb, "denial": denial, "having_nothing": having_nothing}
        is_a_place = holder.spot.player is None and holder.sort not in ("game", "card")
        cases = ("place" * is_a_place, "none" * is_none)
        return self._fill(template, *cases, subject=self.subject(holder), **parts)

    def _by(self, player: int, template: str, **parts: object) -> str:
        return self._fill(template, subject=self.names[player], **parts)

    def _fill(self, template: str, /, *cases: str, **parts: object) -> str:
        """A dialect words a special case apart only if it needs to."""
        templates = self.dialect.templates
        for case in filter(None, cases):
            template = special if (special := f"{template}, {case}") in templates else template
        return self.dialect.joined(templates[template].format(**parts))


def _is_named_by_a_verb(holder: Holder) -> bool:
    """A player's own row or pile is, as in "player owns"."""
    return holder.sort in ("row", "pile") and holder.spot.player is not None


def _are_all_none(amounts: Sequence[Amount]) -> bool:
    return all(amount.wanted == Count(0) for amount in amounts)
