import pytest

from duel_dsl.text import width


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Léa", 3),
        ("太郎", 4),
        # Thai vowels above a consonant take no room, though their combining class is 0.
        ("\u0e01\u0e34\u0e19", 2),
        # A narrow heart, made an emoji by the selector after it.
        ("\u2764\ufe0f", 2),
        # A family: three people, joined into one picture.
        ("\U0001f468\u200d\U0001f469\u200d\U0001f467", 2),
        ("é\t", 2),
    ],
)
def test_width_is_that_of_a_terminal(text, columns):
    assert width(text) == columns
