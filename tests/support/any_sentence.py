"""Sentences drawn at random from a dialect's grammar of phrases. Most of them are nonsense."""

from duel_dsl.language.everyday import grammar
from duel_dsl.language.everyday.pack_phrases import PackPhrases


class Sentences:
    def __init__(self, reader, chance):
        self.phrases, self.chance = PackPhrases(reader.lexicon.vocabulary), chance
        self.words = {
            "NUMBER": ["0", "1", "2", "3", "9"],
            "CELL": ["a1", "b1", "c3", "e5", "a1-c1", "z9"],
            "LETTER": ["a", "z"],
            "PARTICIPLE": ["taken", "bought", "pris", "acheté"],
            **{
                name: list(table)
                for name, table in reader.dialect.everyday_words.items()
                if name != "NUMBER"
            },
        }
        for terms in self.phrases.terms._by_first_word.values():
            for term in terms:
                text = " ".join(
                    min(forms, key=lambda form: (len(form), form)) for forms in term.forms
                )
                for name in (term.terminal, f"{term.terminal} {term.value}"):
                    self.words.setdefault(name, []).append(text)
        self.words = {name: sorted(set(texts)) for name, texts in self.words.items()}
        self.words["CARD"] = ["grey-1", "red-1-crown", "wild-1-crown", "royal-turn", "forger-turn"]

    def draw(self, role):
        start = self.phrases.rule("_play" if role == "when" else "_fact")
        return " ".join(self._words(start, depth=0))

    def _words(self, pattern, depth):
        chance = self.chance
        if isinstance(pattern, grammar.Terminal):
            return [chance.choice(self.words.get(pattern.name) or [pattern.name.rstrip("*")])]
        if isinstance(pattern, grammar.Reference):
            return self._words(pattern.grammar[pattern.name], depth + 1)
        # Leaving most things out keeps a sentence short enough to have a meaning.
        if pattern.may_be_empty and (depth > 9 or chance.random() < 0.7):
            return []
        parts = (
            [chance.choice(pattern.parts)]
            if isinstance(pattern, grammar.Alternatives)
            else pattern.parts
        )
        return [word for part in parts for word in self._words(part, depth)]
