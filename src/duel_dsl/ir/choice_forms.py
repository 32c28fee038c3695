"""Every form that a move's choice can take, in one entry each."""

from __future__ import annotations

from typing import NamedTuple

from duel_dsl.ir.types import ANY, CARD, TOKENS, WORD, Type


class ChoiceForm(NamedTuple):
    word: str
    takes: Type
    """What the pack gives it to pick from."""
    gives: Type
    """What the player picks."""
    code: str
    """A Python expression that lists every pick from `{options}`.

    If a pick can be of any size, it also has the bounds `{least}` and `{most}`, which the compiler
    reads out of the move's requirements. Payments have no code, since a solver lists them.
    """
    takes_also: bool = False
    """Whether `also` can give it further lists."""
    puts_in_order: bool = False
    """Whether a pick is all the options, in an order that matters."""
    refusal: str = "bad-choice"
    """What a pick from elsewhere breaks, unless the choice says otherwise."""

    @property
    def any_size(self) -> bool:
        return "{most}" in self.code


ONE_OF = ChoiceForm("one-of", ANY.list, ANY, "{options}", takes_also=True)
SOME_OF = ChoiceForm(
    "some-of", ANY.list, ANY.list, "subsets({options}, {least}, {most})", takes_also=True
)
ORDER_OF = ChoiceForm("order-of", ANY.list, ANY.list, "orders({options})", puts_in_order=True)
WORD_OF = ChoiceForm("word-of", WORD.list, WORD, ONE_OF.code)
BLIND = ChoiceForm("blind", CARD.list, CARD, ONE_OF.code)
TOKENS_FROM = ChoiceForm("tokens-from", TOKENS, TOKENS, "handfuls({options}, {least}, {most})")
PAY = ChoiceForm("pay", TOKENS, TOKENS, "", refusal="wrong-payment")

CHOICE_FORMS = {
    form.word: form for form in (ONE_OF, SOME_OF, ORDER_OF, WORD_OF, BLIND, TOKENS_FROM, PAY)
}
