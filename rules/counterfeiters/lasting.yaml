# yaml-language-server: $schema=../../schemas/pack.schema.json
# Counterfeiters that change a limit, or make an exception to a rule.
abilities:
  deep-pockets:
    text: Your glassware does not count toward the token limit, and cannot be discarded to meet it.
    modify:
      counted-tokens: {minus: me.tokens where it is glassware}

  double-privilege:
    text: Once a turn, one of your privileges may take two tokens.

  double-reserve:
    text: You may hold five reserved cards, and reserve two with one gold.
    modify:
      reserve-limit: {at-least: 5}

  better-token:
    text: Your take-token takes any one takeable token, or two of the card's colour.

actions.use-privilege.require.too-many.unless:
  double-privilege:
    text: Once a turn, this counterfeiter's privilege takes two tokens.
    that: me has double-privilege and size(cells) == 2
    uses: 1

actions.reserve.require.too-many.unless:
  double-reserve:
    text: This counterfeiter's gold reserves two cards.
    that: me has double-reserve and size(cards) == 2

questions.take-token.require.card-colour.unless:
  any-token:
    text: This counterfeiter takes any takeable token.
    that: me has better-token and all(cells, it is takeable)

questions.take-token.require.too-many.unless:
  two-tokens:
    text: Or it takes two of the card's colour.
    that: me has better-token and size(cells) == 2 and all(cells, it.kind == colour)
