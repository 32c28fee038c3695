"""What a dialect calls the packs' things. A thing that has no name in it goes by the pack's own words."""

from __future__ import annotations

from duel_dsl.ir.ruleset import MoveRule, Ruleset
from duel_dsl.ir.seats import USUAL_COUNT
from duel_dsl.ir.wordings import PACK_LANGUAGE, Noun, Wordings
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import Measure

SECTIONS = {"kind": "tokens", "quantity": "quantities", "counter": "counters", "field": "fields"}


class Names:
    def __init__(self, rules: Ruleset, dialect: Dialect) -> None:
        self.rules, self.dialect = rules, dialect
        self.wordings = rules.wordings.get(dialect.code) or Wordings()

    def given(self, section: str, id: str) -> Noun | None:
        """The name that the packs' `wordings` give a thing."""
        name = self.wordings.names.get((section, id))
        if name is None or name.many:
            return name
        is_counted = section not in (
            "places",
            "settings",
            "holding",
            "seats",
            "victories",
            "choices",
            "abilities",
        )
        return name._replace(many=self.dialect.plural(name.one) if is_counted else name.one)

    def spellings(self, section: str, id: str, own: str) -> list[str]:
        """The pack's own words for a thing, then its names."""
        name = self.given(section, id)
        return list(dict.fromkeys([own, *((name.one, name.many) if name else ())]))

    def word(self, section: str, id: str) -> str:
        name = self.given(section, id)
        return name.one if name else id

    def seats(self) -> list[list[str]]:
        """For each seat, the names that it has in any file. The first is the one that is printed."""
        seats, (first, other) = self.rules.seats, self.dialect.players
        if len(seats) > USUAL_COUNT:
            names = [[f"{first} {seat + 1}"] for seat in seats]
            names[0].append(first)
        else:
            names = [[first], [other]][: len(seats)]
        for usual, seat in zip(names, seats.named, strict=False):
            given = self.given("seats", seat.id)
            usual[:0] = dict.fromkeys([given.one if given else seat.says, seat.says])
        return names

    def place(self, id: str) -> str:
        """For a player's row it is a verb, as in "player owns"."""
        place = self.rules.places[id]
        name = self.given("holding" if place.per_player else "places", id)
        return name.one if name else place.says

    def secret(self, id: str) -> str:
        """A counter or a pile, as a thing that is seen or not."""
        if id in self.rules.counters:
            noun = self.counted(Measure("counter", id)).many
            return self.dialect.templates["secret"].format(noun=noun)
        if name := self.given("places", id):
            return name.one
        return id.replace("-", " ") if self.rules.places[id].per_player else self.place(id)

    def move(self, id: str) -> MoveRule:
        """The move, with its name and its sentence in this dialect."""
        rule, said = self.rules.moves[id], self.wordings.moves.get(id)
        return rule._replace(name=said.name, says=said.says) if said else rule

    def conjugated(self, id: str, sentence: str) -> str:
        """A sentence that the packs have not translated is left as they say it."""
        is_in_the_dialect = id in self.wordings.moves or self.dialect.code == PACK_LANGUAGE
        return self.dialect.conjugated(sentence) if is_in_the_dialect else sentence

    def agreeing(self, section: str, id: str, *, feminine: bool, plural: bool) -> str:
        """A name as an adjective. One that is a feminine noun already has its only gender."""
        name = self.given(section, id)
        if name is None:
            return id
        if feminine and not name.feminine and name.one != name.many:
            word = self.dialect.feminine(name.one)
            return self.dialect.plural(word) if plural else word
        return name.many if plural else name.one

    def go_together(self, kind: str, other: str) -> bool:
        """Whether a card could be of either kind, so that one noun could serve for both."""
        fields = (field for field in self.rules.fields.values() if field.type == "kind")
        return any(kind in field.kinds and other in field.kinds for field in fields)

    def may_share_a_noun(self, earlier: Measure, later: Measure) -> bool:
        """Whether the kind that comes later could be taken for another share of the earlier total."""
        is_a_share = earlier.sort == "quantity" and isinstance(earlier.part, str)
        is_ambiguous = self.dialect.nouns_come_first and is_a_share and later.sort == "kind"
        return is_ambiguous and self.go_together(later.id, str(earlier.part))

    def counted(self, measure: Measure) -> Noun:
        """A token's id is often an adjective, and a quantity's a mass noun, so they get no ending unasked."""
        dialect, id = self.dialect, measure.id
        if measure.sort in ("tokens", "cards"):
            word = dialect.words["token" if measure.sort == "tokens" else "card"]
            return Noun(word, dialect.plural(word), feminine=word in dialect.feminine_words)
        if name := self.given(SECTIONS[measure.sort], id):
            return name
        if measure.sort == "kind":
            return Noun(id, dialect.plural(id) if self.rules.kinds[id].marker else id)
        if measure.sort == "quantity":
            says = self.rules.quantities[id].says
            is_countable = dialect.plural(says) == id.replace("-", " ")
            return Noun(says, dialect.plural(says) if is_countable else says)
        says = self.rules.counters[id].says if measure.sort == "counter" else id
        stems = dialect.stems(says)
        return Noun(stems.pop() if len(stems) == 1 else says, says)
