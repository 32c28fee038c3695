"""Breaks givens down into what they claim about the position, one count, cell or place at a time.

Two claims on the same thing must agree if they are in one layer. Otherwise the later layer wins, which
is how a scenario's own givens override its background.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location, Message, Span
from duel_dsl.engine.values import Player, Spot
from duel_dsl.errors import ScenarioError
from duel_dsl.ir.secrets import has_secrets
from duel_dsl.language import facts
from duel_dsl.language.facts import Amount, Holder, Measure, NamedCard
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.script import Given, Script


class Claim(NamedTuple):
    value: Any
    given: Given
    span: Span | None = None

    def error(self, diagnostic: Diagnostic) -> ScenarioError:
        return self.given.step.error(diagnostic, self.span)


def place_of(given: Given, other: Given) -> Message | Location:
    """How a message about one given refers to another."""
    step = other.step
    return (
        Message("on-line", line=step.line)
        if step.file == given.step.file
        else Location(step.file, step.line)
    )


class Topic(dict[Any, Claim]):
    """Claims of one sort by what they are about, in the order written."""

    def claim(self, about: Any, value: Any, given: Given, span: Span | None = None) -> None:
        earlier = self.pop(about, None)
        if earlier and earlier.given.layer == given.layer and earlier.value != value:
            raise disagreement(given, earlier.given, span)
        self[about] = Claim(value, given, span)


def disagreement(given: Given, earlier: Given, span: Span | None = None) -> ScenarioError:
    if earlier is given:
        return given.step.error(Diagnostic("sentence-disagrees"), span)
    return given.step.error(
        Diagnostic("givens-disagree", other=place_of(given, earlier), text=earlier.step.text), span
    )


class Claims:
    def __init__(self, script: Script) -> None:
        self.rules, self.cards = script.reader.rules, script.cards
        self.printer = script.reader.printer
        self.options = Topic()
        """By the type of the fact: NewGame, Seed, Started, ToPlay and TurnIs."""
        self.settings = Topic()
        self.tokens = Topic()
        """By spot and kind."""
        self.cells = Topic()
        """By grid and cell."""
        self.totals = Topic()
        """By player and measure."""
        self.counters = Topic()
        self.fields = Topic()
        """By card and field."""
        self.rows = Topic()
        """The set of cards that a row holds and no others, by spot."""
        self.decks = Topic()
        """The `Cards` fact that says most about each deck, by spot."""
        self.held = Topic()
        """The cards that lie in rows, by spot and card."""
        self.seen = Topic()
        """Whether a player sees a card, by card and player."""
        self._definitions = Topic()
        for given in script.givens:
            self._add(given)
        self._check_new_game(script.givens)

    def option(self, fact: type, default: Any) -> Any:
        return self.options[fact].value if fact in self.options else default

    def _add(self, given: Given) -> None:
        match fact := given.fact:
            case facts.Has():
                self._add_amounts(fact, given)
            case facts.Cells():
                self._add_cells(fact, given)
            case facts.Cards(extent="among" | "only"):
                self._add_row(fact, given)
            case facts.Cards(extent="top" | "whole"):
                self._add_deck(fact, given)
            case facts.IsEmpty():
                self._add_empty(fact.holder, given)
            case facts.NewGame():
                self.options.claim(type(fact), True, given)
            case (
                facts.Seed(value) | facts.Started(value) | facts.ToPlay(value) | facts.TurnIs(value)
            ):
                self.options.claim(type(fact), value, given)
            case facts.NamesPlayer(card, field, player):
                self.fields.claim((card, field), None if player is None else Player(player), given)
            case facts.Sees(player, cards, seen) if has_secrets(self.rules):
                for each in cards:
                    self.seen.claim((each.id, player), seen, given, each.span)
            case facts.SettingIs():
                self.settings.claim(fact.id, fact.value, given)
            case facts.CustomCard():
                self._definitions.claim(fact.name, fact, given)
            case _:
                raise given.step.error(Diagnostic("only-checked"))

    def _add_amounts(self, fact: facts.Has, given: Given) -> None:
        for amount in fact.amounts:
            if amount.wanted.bound:
                raise given.step.error(Diagnostic("given-is-exact"), amount.span)
            self._add_amount(fact.holder, amount, given)
        if fact.only:
            named = {amount.measure for amount in fact.amounts}
            for kind in self.rules.tokens:
                if Measure("kind", kind.id) not in named:
                    self.tokens.claim((fact.holder.spot, kind.id), 0, given)

    def _add_amount(self, holder: Holder, amount: Amount, given: Given) -> None:
        number, measure, span = amount.wanted.number, amount.measure, amount.span
        if measure.sort == "kind" and holder.sort != "grid":
            self.tokens.claim((holder.spot, measure.id), number, given, span)
        elif measure.sort == "tokens" and number == 0 and holder.sort == "grid":
            self._add_empty(holder, given)
        elif measure.sort == "tokens" and number == 0:
            for kind in self.rules.tokens:
                self.tokens.claim((holder.spot, kind.id), 0, given, span)
        elif measure.sort == "counter":
            least, most = self.rules.counters[measure.id].between or (number, number)
            if not least <= number <= most:
                outside = Diagnostic("counter-outside", id=measure.id, least=least, most=most)
                raise given.step.error(outside, span)
            self.counters.claim(Spot(measure.id, holder.spot.player), number, given, span)
        elif measure.sort == "field":
            self.fields.claim((holder.spot.id, measure.id), number, given, span)
        elif measure.sort == "quantity" and self.rules.quantities[measure.id].stand_in:
            self._add_total(holder, amount, given)
        elif holder.sort == "grid":
            raise given.step.error(
                Diagnostic("given-needs-cells", grid=self.printer.subject(holder)), span
            )
        else:
            raise given.step.error(Diagnostic("given-needs-names"), span)

    def _add_total(self, holder: Holder, amount: Amount, given: Given) -> None:
        measures = [amount.measure]
        if (by := self.rules.quantities[amount.measure.id].by) and amount.measure.part is None:
            kinds = self.rules.fields[by].kinds
            if amount.wanted.number:
                example = self.printer.amount(
                    amount.wanted.number, amount.measure._replace(part=next(iter(kinds), None))
                )
                raise given.step.error(
                    Diagnostic(
                        "given-needs-kind", field=self.rules.name_of("fields", by), example=example
                    ),
                    amount.span,
                )
            measures = [amount.measure._replace(part=kind) for kind in kinds]
        for measure in measures:
            self.totals.claim(
                (holder.spot.player, measure), amount.wanted.number, given, amount.span
            )

    def _add_cells(self, fact: facts.Cells, given: Given) -> None:
        for name, kind in fact.cells:
            if kind and self.rules.kinds[kind].marker:
                marker = Diagnostic(
                    "marker-on-grid",
                    marker=self.printer.kind(kind),
                    grid=self.printer.place(fact.grid),
                )
                raise given.step.error(marker, fact.spans.get(name))
            self.cells.claim((fact.grid, name), kind, given, fact.spans.get(name))

    def _add_empty(self, holder: Holder, given: Given) -> None:
        place = self.rules.places[holder.spot.id]
        if holder.sort == "pile":
            for kind in self.rules.kinds:
                self.tokens.claim((holder.spot, kind), 0, given)
        elif holder.sort == "grid":
            for cell in place.cell_names:
                self.cells.claim((place.id, cell), None, given)
        elif holder.sort == "deck":
            self._add_deck(facts.Cards(holder, (), "whole"), given)
        else:
            self._add_row(facts.Cards(holder, (), "only"), given)

    def _add_row(self, fact: facts.Cards, given: Given) -> None:
        spot = fact.holder.spot
        if fact.extent == "only" or spot.player is None:
            self.rows.claim(spot, {card.id for card in fact.cards}, given)
            self._drop_others(spot, given)
        complete = self.rows.get(spot)
        for card in fact.cards:
            if complete and complete.given.layer == given.layer and card.id not in complete.value:
                raise disagreement(given, complete.given, card.span)
            self.held.claim((spot, card.id), None, given, card.span)
            if self.rules.places[spot.id].active:
                self._add_choice(card, given)

    def _drop_others(self, spot: Spot, given: Given) -> None:
        for (other_spot, card), claim in list(self.held.items()):
            if other_spot == spot and card not in self.rows[spot].value:
                if claim.given.layer == given.layer:
                    raise disagreement(given, claim.given)
                del self.held[spot, card]
                self.fields.pop((card, chosen_field(self.rules, self.cards[card])), None)

    def _add_choice(self, card: NamedCard, given: Given) -> None:
        if field := chosen_field(self.rules, self.cards[card.id]):
            if card.chosen is None:
                example = self.printer.kind(next(iter(self.rules.fields[field].kinds), "1"))
                name = self.rules.name_of("fields", field)
                raise given.step.error(
                    Diagnostic("given-needs-choice", field=name, card=card.id, example=example),
                    card.span,
                )
            self.fields.claim((card.id, field), card.chosen, given, card.span)

    def _add_deck(self, fact: facts.Cards, given: Given) -> None:
        earlier = self.decks.get(fact.holder.spot)
        if earlier and earlier.given.layer == given.layer:
            if _implies(earlier.value, fact):
                return
            if not _implies(fact, earlier.value):
                raise disagreement(given, earlier.given)
        self.decks[fact.holder.spot] = Claim(fact, given)

    def _check_new_game(self, givens: list[Given]) -> None:
        if facts.NewGame not in self.options:
            return
        new_game = self.options[facts.NewGame].given
        for given in givens:
            if not isinstance(
                given.fact, facts.NewGame | facts.Seed | facts.SettingIs
            ) and given.fact != facts.ToPlay(0, False):
                earlier, later = sorted((given, new_game), key=givens.index)
                raise later.step.error(
                    Diagnostic("new-game-and-more", other=place_of(later, earlier))
                )


def _implies(stronger: facts.Cards, weaker: facts.Cards) -> bool:
    known, claimed = ([card.id for card in fact.cards] for fact in (stronger, weaker))
    if weaker.extent == "whole":
        return stronger.extent == "whole" and known == claimed
    return known[: len(claimed)] == claimed
