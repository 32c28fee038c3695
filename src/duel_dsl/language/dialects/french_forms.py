"""The endings of French nouns, adjectives and verbs. Words that are read come without their accents."""

from __future__ import annotations

import re
from functools import lru_cache

INVARIABLE = frozenset(
    "choix dans dessous dessus deux fois gris mis moins pas plus pris prix sans trois".split()
)
FEMININES = {"blanc": "blanche", "violet": "violette", "premier": "première", "bon": "bonne"}

# The third person singular comes first, and the past participle second.
IRREGULAR = {
    "acquerir": "acquiert acquis acquierent acquerant",
    "aller": "va alle vont",
    "avoir": "a eu ont ayant aura aurait ait",
    "devoir": "doit du doivent devra devrait devraient",
    "dire": "dit dit disent",
    "etre": "est ete sont soit sera serait seront etant",
    "faire": "fait fait font faisant",
    "falloir": "faut fallu",
    "offrir": "offre offert offrent offrant",
    "ouvrir": "ouvre ouvert ouvrent ouvrant",
    "pouvoir": "peut pu peuvent pourra pourrait",
    "recevoir": "reçoit recu recoivent recevra recevant",
    "valoir": "vaut valu valent valant",
    "voir": "voit vu voient",
    "vouloir": "veut voulu veulent voudrait",
}
# These endings hold for whole families, such as reprendre, remettre and obtenir.
FAMILIES = {
    "prendre": "prend pris prennent prenant",
    "mettre": "met mis mettent mettant",
    "enir": "ient enu iennent enant",
    "eindre": "eint eint eignent eignant",
    "jeter": "jette jete jettent jetant",
    "ayer": "aie aye aye aient ayent ayant",
    "oyer": "oie oye oient oyant",
}
REGULAR = {
    "er": "e e ent ant eant era erait",
    "ir": "it i issent issant ira irait",
    "dre": "d du dent dant dra",
}
OPENS_ITS_E = re.compile(r"[eé](?=[bcdgmnprstv]r?er$)")
SAME_VERBS = {
    **dict.fromkeys(("selectionner", "designer"), "choisir"),
    **dict.fromkeys(("recuperer", "ramasser", "collecter", "prelever", "rafler"), "prendre"),
    **dict.fromkeys(("activer", "employer", "exercer", "declencher"), "utiliser"),
    "acquerir": "acheter",
}


def singulars(word: str) -> set[str]:
    # Nouns from Latin, such as "malus" and "terminus", have their s in the singular too.
    is_invariable = word in INVARIABLE or word.endswith(("ss", "lus", "nus"))
    is_plural = len(word) > 2 and word[-1] in "sx" and not is_invariable
    return {word[:-1]} if is_plural else set()


def feminine(adjective: str) -> str:
    return FEMININES.get(adjective, adjective if adjective.endswith("e") else adjective + "e")


def inflections(word: str) -> set[str]:
    """Its forms as a noun, an adjective and a verb, since a pack does not say which it is."""
    if not word[-1].isalpha():
        return set()
    singular = singulars(word) or {word}
    genders = {*singular, *map(feminine, singular), *(each + "e" for each in singular)}
    plurals = {each + ("x" if each.endswith(("eau", "jeu")) else "s") for each in genders}
    return genders | plurals | {form.replace("ç", "c") for form in _forms_of_verb(word)}


def third_person(verb: str) -> str:
    forms = _forms_of_verb(verb.replace("é", "e")) if verb.replace("é", "e") in IRREGULAR else []
    if forms := forms or _forms_of_verb(verb):
        is_regular = forms[0] == verb[:-1]
        return OPENS_ITS_E.sub("è", verb)[:-1] if is_regular else forms[0]
    return verb


def _forms_of_verb(verb: str) -> list[str]:
    if verb in IRREGULAR:
        return IRREGULAR[verb].split()
    for ending, forms in (FAMILIES | REGULAR).items():
        if verb.endswith(ending):
            return [verb.removesuffix(ending) + form for form in forms.split()]
    return []


def _verbs(word: str, forms_wanted: slice) -> set[str]:
    """The verbs that could have this word among some of their forms."""
    verbs = {
        verb
        for verb, forms in IRREGULAR.items()
        if word in forms.replace("ç", "c").split()[forms_wanted]
    }
    for ending, forms in (FAMILIES | REGULAR).items():
        fitting = (form for form in forms.split()[forms_wanted] if word.endswith(form))
        verbs |= {word.removesuffix(form) + ending for form in fitting}
    return verbs | {SAME_VERBS[verb] for verb in verbs if verb in SAME_VERBS}


def _masculine_singulars(word: str) -> set[str]:
    forms = {word, *singulars(word), *([word[:-1]] if word.endswith("nus") else ())}
    return forms | {form[:-1] for form in forms if form.endswith("e") and len(form) > 3}


@lru_cache(maxsize=4096)
def lemmas(word: str) -> frozenset[str]:
    same = [SAME_VERBS[word]] if word in SAME_VERBS else []
    return frozenset([*_masculine_singulars(word), *_verbs(word, slice(None)), *same])


def verbs_of_participle(word: str) -> set[str]:
    return {verb for form in _masculine_singulars(word) for verb in _verbs(form, slice(1, 2))}
