"""The French that scenarios are read and printed with."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from unicodedata import combining, normalize

from duel_dsl.language.dialect import Dialect, Heading, Role
from duel_dsl.language.dialects import french_forms

HEADINGS: dict[str, Heading] = {
    "Fonctionnalité": "feature",
    "règles": "rules",
    "joueurs": "players",
    "joueuses": "players",
    "positions": "positions",
    "Règle": "rule",
    "Contexte": "background",
    "Position": "position",
    "Scénario": "scenario",
    "Plan du scénario": "scenario",
    "Exemple": "scenario",
    "Exemples": "examples",
}
GIVEN = ("Étant donné", "Étant donnée", "Étant donnés", "Étant données", "Sachant")
STEP_WORDS: dict[str, Role | None] = {
    **dict.fromkeys(("Soit", "Soient"), "given"),
    **{f"{words}{que}": "given" for words in GIVEN for que in ("", " que", " qu'")},
    **dict.fromkeys(("Quand", "Lorsque", "Lorsqu'"), "when"),
    **dict.fromkeys(("Alors", "Donc"), "then"),
    **{f"{word}{que}": None for word in ("Et", "Mais") for que in ("", " que", " qu'")},
    "*": None,
}
WORDS = {
    "and": "et",
    "but": "mais",
    "game": "la partie",
    "token": "jeton",
    "card": "carte",
    "position": "position",
    "note": "note",
    "nothing": "rien",
    "true": "vrai",
    "false": "faux",
}

KEYWORDS = {
    "CARDS": ("cartes*",),
    "GAME": ("partie",),
    "NOBODY_HAS_WON": ("personne n'a gagné",),
    "NOTHING": ("rien",),
    "ONLY": ("seulement",),
    "TOKENS": ("jetons*",),
    "_AND": (",", "et", ", et"),
    "_APPLIES": ("s'applique",),
    "_APPLIES_NOT": ("ne s'applique pas",),
    "_ARTICLE": ("une carte",),
    "_AS": ("comme",),
    "_AT": ("en",),
    "_BECAUSE": ("en vertu de",),
    "_BY": ("par",),
    "_CAN": ("peut",),
    "_CANNOT": ("ne peut pas",),
    "_CARD": ("carte",),
    "_COSTING": ("coûtant",),
    "_DRAWING": ("en tirant",),
    "_ENDS_WITH": ("se termine par",),
    "_FROM": ("la première carte du", "une carte cachée du"),
    "_GOES_ON": ("continue",),
    "_HAS": ("a", "compte"),
    "_IS": ("est", "vaut"),
    "_IS_DRAWN": ("est nulle",),
    "_IS_EMPTY": ("est vide",),
    "_IS_SO": ("est ainsi",),
    "_IS_TO_PLAY": ("a la main",),
    "_IT_IS_REFUSED": ("le coup est refusé",),
    "_IT_IS_TURN": ("c'est le tour",),
    "_MUST": ("doit",),
    "_NEW_GAME": ("une nouvelle partie commence", "une nouvelle partie"),
    "_NOBODY_IS": ("personne n'est",),
    "_NOTHING_ELSE_CHANGES": ("rien d'autre ne change",),
    "_SEED": ("la graine est",),
    "_SEES": ("voit",),
    "_SEES_NOT": ("ne voit pas",),
    "_SETTING": ("réglage",),
    "_SHOWS": ("présente",),
    "_SHOWS_NOT": ("ne présente pas",),
    "_STARTED": ("a commencé",),
    "_STARTS_A_TURN": ("commence un tour",),
    "_STARTS_WITH": ("commence par",),
    "_WAYS_TO": ("façons* de",),
    "_WINS": ("gagne la partie",),
    "_WITH": ("avec",),
}
VALUED_KEYWORDS: dict[str, dict[str, object]] = {
    "BOUND": {"au moins": "at-least", "au plus": "at-most"},
    "COUNT_WORD": {"aucun": 0, "aucune": 0, "un": 1, "une": 1},
    "DIRECTION": {"gagne": 1, "perd": -1},
    "TRUTH": {"vrai": True, "faux": False},
}
WORD_ORDER = """
%declare HOLDS_NOT HOLDS_NOTHING _APPLIES_NOT _IS_SO _SEES_NOT _SHOWS_NOT
%extend cells: GRID _IS_SO                   -> drawn
%extend cards: WHO HOLDS_NOT named_cards     -> does_not_hold
             | WHO HOLDS_NOTHING             -> holds_nothing
             | ROW _SHOWS_NOT named_cards    -> does_not_show
             | WHO _SEES_NOT named_cards     -> does_not_see
             | WHO _SEES_NOT secret          -> does_not_see_secret
%extend change: TRIGGER _APPLIES_NOT         -> does_not_apply
%override ?asset: tokens
                | (QUANTITY | COUNTER)       -> measure
                | SPLIT_QUANTITY KIND        -> share
%override stock: CARDS                       -> measure
               | CARDS FIELD NUMBER          -> cards_with
               | CARDS? CARD_TYPE            -> cards_of_type
"""

TEMPLATES = {
    # Setting up
    "new-game": "une nouvelle partie commence",
    "seed": "la graine est {number}",
    "setting": "le réglage {id} vaut {value}",
    "custom-card": "la carte {name} est une carte {type} {kind} {numbers} {price} {features}",
    "custom-card-price": "coûtant {tokens}",
    "custom-card-features": "avec {features}",
    "field-value": "de {field} {value}",
    # Counts
    "has": "{subject} a {amounts}",
    "has, none": "{subject} ne a {amounts}",
    "has, place": "{subject} compte {amounts}",
    "has, place, none": "{subject} ne compte {amounts}",
    "has-only": "{subject} a seulement {amounts}",
    "has-only, place": "{subject} compte seulement {amounts}",
    "holds-count": "{subject} {verb} {amounts}",
    "holds-count, none": "{subject} ne {verb} {amounts}",
    "holds-count-only": "{subject} {verb} seulement {amounts}",
    "gains": "{subject} gagne {amounts}",
    "gains, none": "{subject} ne gagne {amounts}",
    "loses": "{subject} perd {amounts}",
    "loses, none": "{subject} ne perd {amounts}",
    "empty": "{subject} est vide",
    "amount": "{count} {noun}",
    "none": "aucun {noun}",
    "none, feminine": "aucune {noun}",
    "none, among some": "0 {noun}",
    "at-least": "au moins {number}",
    "at-most": "au plus {number}",
    "kind-token": "jeton {kind}",
    "share": "{noun} {agreeing}",
    "cards-with": "{noun} {field_value}",
    "cards-of-type": "{noun} {agreeing}",
    # Cells
    "grid": "{subject} est ainsi",
    "cells": "{subject} a {placements}",
    "cells, none": "{subject} ne a {placements}",
    "placement": "{amount} en {cells}",
    # Cards
    "holds-among": "{subject} {verb} {cards}",
    "holds-among, none": "{subject} {having_nothing}",
    "holds-only": "{subject} {verb} seulement {cards}",
    "holds-absent": "{subject} {denial} {cards}",
    "cards-among": "{subject} présente {cards}",
    "cards-among, none": "{subject} ne présente {cards}",
    "cards-only": "{subject} présente seulement {cards}",
    "cards-absent": "{subject} ne présente pas {cards}",
    "cards-top": "{subject} commence par {cards}",
    "cards-bottom": "{subject} se termine par {cards}",
    "cards-whole": "{subject} compte seulement {cards}",
    "card-as": "{card} comme {choice}",
    "sees": "{subject} voit {cards}",
    "does-not-see": "{subject} ne voit pas {cards}",
    "secret-of": "{secret} chez",
    "sees-secret": "{subject} voit {secret}",
    "does-not-see-secret": "{subject} ne voit pas {secret}",
    "secret": "les {noun}",
    "field-of": "{field}",
    "names-player": "{subject} est {field} de {card}",
    "names-nobody": "personne n'est {field} de {card}",
    # The turn and the result
    "turn-is": "c'est le tour {number}",
    "started": "{subject} a commencé",
    "to-play": "{subject} a la main",
    "starts-turn": "{subject} commence un tour",
    "wins": "{subject} gagne la partie",
    "wins-by": "{subject} gagne la partie par {victory}",
    "wins-only-by": "{subject} gagne la partie seulement par {victory}",
    "goes-on": "la partie continue",
    "drawn": "la partie est nulle",
    "applies": "{trigger} s'applique",
    "does-not-apply": "{trigger} ne s'applique pas",
    "nothing-else": "rien d'autre ne change",
    # Moves
    "play": "{subject} {conjugated}",
    "play, nobody": "on {conjugated}",
    "drawing": "{play} en tirant {draws}",
    "top-of": "la première carte du {deck}",
    "top-of, blind": "une carte cachée du {deck}",
    "can": "{subject} peut {move}",
    "cannot": "{subject} ne peut pas {move}",
    "must": "{subject} doit {move}",
    "way": "{subject} a {count} façon de {move}",
    "ways": "{subject} a {count} façons de {move}",
    "no-ways": "{subject} n'a aucune façon de {move}",
    "refused": "le coup est refusé",
    "because": "{fact} en vertu de {rule}",
    "not": "il est faux que {fact}",
    "not-goes-on": "la partie est terminée",
    "not-wins": "{subject} ne gagne pas la partie",
    "not-to-play": "{subject} n'a pas la main",
    "not-refused": "le coup est permis",
    "not-must": "{subject} n'a pas à {move}",
    # Lists and lines
    "list": "{first} et {last}",
    "cell-list": "{first} et {last}",
    "between-cells": ", ",
    "heading": "{heading} : {text}",
    "given": "Étant donné que {text}",
    "given, and": "Et que {text}",
    "given, but": "Mais que {text}",
    "given-position": "Soit la position {text}",
    "given-position, and": "Et la position {text}",
    "when": "Quand {text}",
    "when, and": "Et que {text}",
    "when, but": "Mais que {text}",
    "then": "Alors {text}",
    "then, and": "Et {text}",
    "then, but": "Mais {text}",
}

HARMLESS = frozenset(
    """
    le la les maintenant desormais toujours encore deja aussi egalement alors donc ensuite
    immediatement aussitot simplement actuellement bien finalement enfin cependant pourtant
    restant restants restante restantes
    , . : ! ( ) " “ ” « » ‘ ' `
    """.split()
)
UNITS = "un deux trois quatre cinq six sept huit neuf".split()
TEENS = "dix onze douze treize quatorze quinze seize dix-sept dix-huit dix-neuf".split()
TENS = [
    [ten, f"{ten}-et-un", *(f"{ten}-{unit}" for unit in UNITS[1:])] for ten in ("vingt", "trente")
]
NUMERALS = ["zero", *UNITS, *TEENS, *TENS[0], *TENS[1]]
EVERYDAY_WORDS: dict[str, Mapping[str, object]] = {
    "NUMBER": {word: number for number, word in enumerate(NUMERALS)} | {"une": 1, "double": 2},
    # "Lui" and "son" may be anyone's, like the English "they".
    "PRONOUN": {"elle": "she", "il": "he", "lui": "they"},
    "POSSESSIVE": dict.fromkeys(("son", "sa", "ses"), "they"),
    "TRUTH": {"vrai": True, "faux": False},
}
REASONS = {
    "game-over": ("partie est (terminée|finie)",),
    "not-your-turn": (
        "ce est pas ({player} tour|à {player} [de jouer]|le tour de {player}|au tour de {player})",
        "ce est (à {opponent} [de jouer]|le tour de {opponent}|au tour de {opponent})",
    ),
    "choice-pending": ("[un|une] (choix|question) est en attente",),
    "bad-choice": ("[ce] choix est (invalide|pas valide|pas proposé)",),
    "cannot-afford": (
        "{player} peut pas [se] (payer|offrir) [{card}]",
        "{player} a pas (assez de jetons|les moyens|de quoi payer)",
        "(faute de|manque de|insuffisance de|pas assez de|{player} manque de|il [lui] manque des) jetons [suffisants]",
        "jetons [sont] insuffisants",
        "{card} (est trop chère|coûte trop cher)",
    ),
    "wrong-payment": ("paiement (est (incorrect|inexact|pas exact)|doit être exact)",),
}

ELIDED = {"l'": "le", "d'": "de", "n'": "ne", "qu'": "que", "c'": "ce", "s'": "se", "j'": "je"}
ELISION = r"(?:[ldncsj]|qu|lorsqu|puisqu|jusqu)['’]"
CONTRACTED = {"du": ["de", "le"], "au": ["a", "le"], "aux": ["a", "les"]}
AFTER_NE = frozenset(["pas", "plus", "jamais", "rien", "aucun", "aucune", "que", "ni", "personne"])
BEFORE_NE = frozenset(["personne", "rien", "aucun", "aucune", "nul", "ni"])
TO_ELIDE = re.compile(r"(?<![\w'’<-])(n|d|qu)e (?=[aeiouàâéèêîô](?![0-9]))", re.IGNORECASE)
GERUND_OF_NOTHING = re.compile(r"\ben (\w+ant rien)\b")
SPELLINGS = (("’", "'"), ("\u2010", "-"), ("\u2011", "-"), ("œ", "oe"))


class French(Dialect):
    code = "fr"
    headings = HEADINGS
    step_words = STEP_WORDS
    lookalikes = frozenset(["dont", "doit", "soi", "est", "lors", "quant", "sont"])
    players = ("le joueur", "l'adversaire")
    words = WORDS
    definite = frozenset(["le", "la", "les"])
    ignored = definite | {"de", "on"}
    articles = ("un", "une")
    feminine_words = frozenset(["carte"])
    elision = ELISION
    nouns_come_first = True
    keywords = KEYWORDS
    valued_keywords = VALUED_KEYWORDS
    word_order = WORD_ORDER
    templates = TEMPLATES
    grammar = Path(__file__).with_suffix(".lark")
    harmless = HARMLESS
    everyday_words = EVERYDAY_WORDS
    reasons = REASONS

    def key_of(self, word: str) -> str:
        return _usual_spelling(word)

    def plain_padding(self, keys: Sequence[str]) -> set[int]:
        """The "ne" of "ne … aucun" and "ne … rien", where the count already says it all."""
        if {"aucun", "aucune", "rien"}.isdisjoint(keys):
            return set()
        return {at for at, key in enumerate(keys) if key == "ne" and "pas" not in keys[at : at + 3]}

    def everyday_padding(self, keys: Sequence[str]) -> set[int]:
        """A "ne" with its second half, which speech leaves out. Alone, it is a negation still."""
        return {
            at
            for at, key in enumerate(keys)
            if key == "ne"
            and not (AFTER_NE.isdisjoint(keys[at : at + 7]) and BEFORE_NE.isdisjoint(keys[:at]))
        }

    def stems(self, word: str) -> set[str]:
        return french_forms.singulars(word)

    def inflections(self, word: str) -> set[str]:
        return french_forms.inflections(word)

    def singular_forms(self, word: str) -> set[str]:
        return {word, self.key_of(french_forms.feminine(word))}

    def expand(self, word: str) -> list[str]:
        if elided := re.match(ELISION, word):
            first = ELIDED.get(elided[0], elided[0][:-1] + "e")
            return [first, *(self.expand(rest) if (rest := word[elided.end() :]) else ())]
        return CONTRACTED.get(word, [word])

    def lemmas(self, word: str) -> frozenset[str]:
        return french_forms.lemmas(word)

    def verbs_of_participle(self, word: str) -> set[str]:
        return french_forms.verbs_of_participle(word)

    def is_singular(self, number: int) -> bool:
        return abs(number) < 2

    def plural(self, noun: str) -> str:
        return noun if noun.endswith(("s", "x")) else noun + "s"

    def feminine(self, adjective: str) -> str:
        return french_forms.feminine(adjective)

    def conjugated(self, phrase: str) -> str:
        verb, space, rest = phrase.partition(" ")
        return french_forms.third_person(verb) + space + rest

    def denial(self, phrase: str) -> str:
        verb, _, rest = phrase.partition(" ")
        return f"ne {verb} pas {rest}".rstrip()

    def having_nothing(self, phrase: str) -> str:
        verb, _, rest = phrase.partition(" ")
        return f"ne {verb} rien {rest}".rstrip()

    def joined(self, text: str) -> str:
        text = GERUND_OF_NOTHING.sub(r"en ne \1", text)
        return TO_ELIDE.sub(r"\1'", text).replace(" du le ", " du ")


@lru_cache(maxsize=4096)
def _usual_spelling(word: str) -> str:
    """Without accents, since people leave them off."""
    word = "".join(char for char in normalize("NFD", word.casefold()) if not combining(char))
    for other, usual in SPELLINGS:
        word = word.replace(other, usual)
    return ELIDED.get(word, word)


FRENCH = French()
