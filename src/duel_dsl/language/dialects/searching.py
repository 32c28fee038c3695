"""What a search needs to know of each language. Unlike a reader, a search may guess."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from duel_dsl.language.dialects.english import PARTICIPLES, SAME_VERBS


class SearchWords(NamedTuple):
    small_words: str
    """Those that a question is made of, and that say little of its subject."""
    endings: str
    """What can be cut from a word, in rounds that semicolons set apart. Each round cuts one."""
    same: Mapping[str, str]
    """Words that no ending leads to their usual form."""


SEARCH_WORDS = {
    "en": SearchWords(
        """a an the i me my you your he she it its his her they their we our s t of to in on at by for
        from with and or if as so that this these there be is are was were am been do does did don
        doesn have has had can cannot could may must will would should not no what when where which
        who why how happen happens allowed get gets many much some any""",
        "s; ing ed ie y; e",
        {
            **PARTICIPLES,
            **{word: verb for word, verb in SAME_VERBS.items() if word.isalpha()},
            **{"took": "take", "taken": "take", "kept": "keep", "held": "hold"},
            **{"won": "win", "winning": "win", "winner": "win", "lost": "lose", "gave": "give"},
            **{"drew": "draw", "drawn": "draw", "chose": "choose", "chosen": "choose"},
            **{"used": "use", "using": "use", "color": "colour", "colors": "colour"},
        },
    ),
    "fr": SearchWords(
        """le la les l un une des du de d je j me m mon ma mes tu il elle on ils elles son sa ses leur
        se s ce c cet cette ça y en à au aux dans sur par pour avec et ou si que qu qui quoi quand
        comment pourquoi combien est sont être ai ont avoir peut peux puis doit dois faut ne n pas
        t passe droit""",
        "s x; ent ant ez er ir it ee i; e",
        {
            **dict.fromkeys(("prend", "prends", "pris", "prise", "prenant", "prennent"), "prendre"),
            **dict.fromkeys(("paie", "paient"), "payer"),
            "perd": "perdre",
        },
    ),
}
