"""Changes a pack as an author might, so that most results get past the schema and the checker.

Entries follow the pack schema, and expressions and steps follow the tables of words in `ir/`. So a
new word is fuzzed as soon as it has its entry.
"""

import copy
from random import Random

import yaml
from support.any_pack import base_tree
from support.words import OPERATIONS_WRITTEN, SAMPLES, written

from duel_dsl.ir import types
from duel_dsl.ir.choice_forms import CHOICE_FORMS
from duel_dsl.ir.verbs import VERBS
from duel_dsl.packs.schema.shapes import HEADER, Shape, sections, shape_at

# Values at the edges: nothing, empty lists, markers, and numbers at the limits.
EDGES = {
    types.NUMBER: "0; 1; 3; -1; 1000000; me.red; token-limit; opponent.crowns; top(deck-1).level",
    types.NUMBER.list: "[0]; [-1, 1000000]; royal-crowns; ([1] where false)",
    types.TRUTH: "false; me.red > 0; board is empty; supply is empty",
    types.PLAYER: "opponent; starter",
    types.KIND: "gold; privilege; a1.kind; top(royal-deck).colour; gem[9]",
    types.KIND.list: "kinds; [privilege, red]; [a1.kind, c3.kind]; (gem where false)",
    types.TOKENS: "box; bag; me.tokens; me.bonuses; (0 red); top(deck-3).cost",
    types.CARD: "royal-turn; wild-1-crown; top(royal-deck)",
    types.CARD.list: "pyramid; me.owned; opponent.reserved; [top(royal-deck)]; deck-3",
    types.CELL: "c3; e5",
    types.CELL.list: "board; [a1, a1]; (board where it is empty)",
    types.DECK: "royal-deck; top(royal-deck).deck",
    types.DECK.list: "pyramid.decks; me.owned.decks",
    types.ROW: "me.owned; opponent.reserved; royal-row",
    types.PILE: "me; opponent.tokens; supply",
}
TRUTHS = ("if", "that", "while")
TYPES_BY_KEY = dict.fromkeys(TRUTHS, types.TRUTH) | {
    "who": types.PLAYER,
    "win": types.PLAYER,
    "spend": types.TOKENS,
    "of": types.KIND.list,
    "marks": types.NUMBER.list,
    "each": types.ANY.list,
    "for-each": types.ANY.list,
    "for-random": types.ANY.list,
    "let": types.ANY,
    "is": types.ANY,
}
TYPES_BY_KEY |= {word: form.takes for word, form in CHOICE_FORMS.items()}
SECTIONS_BY_KEY = {
    "phase": ("phases",),
    "at": ("phases",),
    "call": ("procedures",),
    "ask": ("questions",),
    "event": ("actions", "questions", "procedures", "phases"),
    "of": ("actions", "questions", "procedures"),
    "in": ("actions",),
    "by": ("victories",),
    "type": ("card-types",),
    "abilities": ("abilities",),
    "traits": ("traits",),
    "trait": ("traits",),
    "refusal": ("refusals",),
    "last-resort": ("refusals",),
    "modify": ("settings", "quantities"),
    "passes": ("quantities", "counters"),
    **dict.fromkeys(("home", "leaves", "enters", "shows"), ("places",)),
}
NUMBERS = (0, 1, 1, 2, 2, 3, 5, 26, -1, 1000, 1000000)
MOST_NODES = 2_000
BULKY = ("cards", "wordings")
"""Sections of the base game with so many entries that they would take most of the edits."""


class PackMutator:
    def __init__(self, donors: list[dict]) -> None:
        """Entries of the donors are spliced into other packs."""
        self.base = base_tree().plain()
        self.donors = [*donors, self.base]
        self.base_paths = [
            path
            for path, _, _ in slots(
                {name: self.base[name] for name in self.base if name not in BULKY}
            )
        ]

    def mutate(self, pack: dict, seed: int) -> bytes:
        self.chance, self.pack = Random(seed), pack
        edits = [self.add_entry, self.add_inside_base, self.change_base, self.remove_from_base]
        edits += [self.splice, self.add_entry, *[self.edit_own] * 4]
        for _ in range(self.chance.choice((1, 1, 2))):
            self.chance.choice(edits)()
        return yaml.dump(pack, Dumper=yaml.CSafeDumper, sort_keys=False, encoding="utf-8")

    # Edits

    def add_entry(self) -> None:
        self.add_to((self.chance.choice([*sections(), *["setup", "actions", "triggers"] * 4]),))

    def add_inside_base(self) -> None:
        path = self.chance.choice(self.base_paths)
        while not ((shape := shape_at(path)) and shape.is_map):
            path = path[:-1]
        self.add_to(path)

    def add_to(self, path: tuple[str, ...]) -> None:
        entries = self.section(".".join(path))
        entries[self.new_id()] = self.value(shape_at(path).member, path[-1], depth=0)

    def change_base(self) -> None:
        *entry, key = path = self.chance.choice(self.base_paths)
        if entry and (shape := shape_at(path)):
            self.section("change")[".".join(entry)] = {key: self.value(shape, key, depth=1)}

    def remove_from_base(self) -> None:
        *above, id = self.chance.choice(self.base_paths)
        if above and (shape := shape_at(above)) and shape.is_map:
            self.section("remove")[".".join(above)] = [id]

    def splice(self) -> None:
        donor = self.chance.choice(self.donors)
        for name, entries in donor.items() if donor is not self.base else ():
            if name not in HEADER and isinstance(entries, dict):
                self.section(name).update(copy.deepcopy(entries))

    def edit_own(self) -> None:
        if not (own := [slot for slot in slots(self.pack) if slot[0][0] not in HEADER]):
            return self.add_entry()
        path, holder, key = self.chance.choice(own)
        shape = shape_at(path[1:] if path[0] == "change" else path)
        luck = self.chance.random()
        if luck < 0.25 or shape is None:
            del holder[key]
        elif shape.is_entry and isinstance(holder[key], dict) and luck < 0.8:
            field = self.chance.choice(shape.fields)
            holder[key][field] = self.value(shape.inner(field), field, depth=1)
        else:
            holder[key] = self.value(shape, path[-1], depth=1)
        return None

    def section(self, name: str) -> dict:
        if not isinstance(self.pack.get(name), dict):
            self.pack[name] = {}
        return self.pack[name]

    # Values

    def new_id(self) -> str:
        return f"new-{self.chance.choice('abcdefgh')}{self.chance.choice('aeiou')}"

    def known_id(self, key: str) -> str:
        name = self.chance.choice(SECTIONS_BY_KEY.get(key) or sections())
        own = self.pack.get(name) if isinstance(self.pack.get(name), dict) else {}
        ids = own if own and self.chance.random() < 0.5 else self.base.get(name)
        return self.chance.choice([*(ids or ["prestige", "colour", "value"])])

    def value(self, shape: Shape, key: str, depth: int) -> object:
        chance, schema = self.chance, shape.schema
        allowed = schema.get("type", "string")
        type = allowed if isinstance(allowed, str) else chance.choice(allowed)
        if shape.title == "an expression":
            return self.expression(TYPES_BY_KEY.get(key, types.NUMBER), depth=0)
        if "enum" in schema:
            return chance.choice(schema["enum"])
        if shape.title == "step":
            return self.step(shape, depth)
        if shape.title == "choice":
            form = chance.choice([*CHOICE_FORMS])
            return {form: self.value(shape.inner(form), form, depth)}
        if type == "object" and shape.is_entry:
            return self.entry(shape, depth)
        if type == "object" and shape.is_map:
            ids = [self.known_id(key) if key in SECTIONS_BY_KEY else self.new_id()]
            return {id: self.value(shape.member, key, depth + 1) for id in ids if depth < 5}
        if type == "array":
            member = Shape.of(schema.get("items", {}))
            return [self.value(member, key, depth) for _ in range(chance.randint(1, 2))]
        if type == "integer":
            return chance.choice(NUMBERS)
        if type == "boolean":
            return chance.random() < 0.7
        return chance.choice(("a1", "b2", "c1")) if key == "cells" else self.known_id(key)

    def entry(self, shape: Shape, depth: int) -> dict:
        def odds(key: str) -> float:
            if key in ("text", "before", "after", "unreachable", "name", "says"):
                return 0.01
            return 1 if shape.requires(key) else 0.8 if key in ("do", "is", "choose") else 0.2

        keys = [key for key in shape.fields if self.chance.random() < odds(key)]
        entry = {key: self.value(shape.inner(key), key, depth + 1) for key in keys}
        if "choose" in entry:
            entry["says"] = " ".join([self.new_id(), *(f"{{{id}}}" for id in entry["choose"])])
        return entry

    def step(self, shape: Shape, depth: int) -> dict:
        verb = self.chance.choice([*VERBS.values()])
        if verb.effects:
            effect = self.chance.choice(verb.effects)
            pairs = zip(effect.keys, effect.takes, strict=True)
            step = {key: self.expression(type, 1) for key, type in pairs if type != types.ME}
            step.pop("quietly", None)
        else:
            keys = (verb.word, *sorted(verb.needs))
            step = {key: self.value(shape.inner(key), key, depth + 1) for key in keys}
            if verb.word in ("set", "add"):
                changed = self.chance.choice(("me.extra-turns", "top(deck-1).crowns"))
                step["set" if verb.word == "set" else "to"] = changed
        if self.chance.random() < 0.4:
            key = self.chance.choice([key for key in shape.fields if key not in VERBS])
            step[key] = self.value(shape.inner(key), key, depth + 1)
        return step

    def expression(self, wanted: types.Type, depth: int, it: types.Type | None = None) -> str:
        chance = self.chance
        if wanted.name == types.ANY.name:
            wanted = chance.choice([type for type in EDGES if type.many or not wanted.many])
        if wanted == it and chance.random() < 0.6:
            return "it"
        if chance.random() < 0.05:
            return chance.choice(("it", "this", "card", "cells", "nothing", self.known_id("")))
        fitting = [
            each
            for each in OPERATIONS_WRITTEN
            if each.gives == wanted or each.gives == (types.ANY.list if wanted.many else types.ANY)
        ]
        if wanted not in EDGES or not fitting or chance.random() < 0.3 + 0.25 * depth:
            plain = SAMPLES.get(wanted, "nothing")
            return chance.choice([plain, *EDGES.get(wanted, plain).split("; ")])
        operation = chance.choice(fitting)
        anything = chance.choice([type.one for type in EDGES if type.many])
        member = wanted.one if operation.gives.name == types.ANY.name else anything
        stands_for = {types.ANY: member, types.ANY.list: member.list}
        values = [
            self.expression(
                stands_for.get(type, type), depth + 1, member if operation.loops else it
            )
            if not (operation.loops and at == 0)
            else self.expression(stands_for.get(type, type), depth + 1, it)
            for at, type in enumerate(operation.written)
        ]
        return f"({written(operation, values)})"


def slots(pack: dict) -> list[tuple[tuple[str, ...], dict, object]]:
    """Each value in a map, at any depth: its path with dots split, the map, and its key."""
    found, waiting = [], [((), pack)]
    while waiting and len(found) < MOST_NODES:
        path, holder = waiting.pop(0)
        for key, value in holder.items():
            inner = (*path, *str(key).split("."))
            found.append((inner, holder, key))
            if isinstance(value, dict):
                waiting.append((inner, value))
    return found
