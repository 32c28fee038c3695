# yaml-language-server: $schema=../../schemas/pack.schema.json
actions:
  reserve:
    text: Take a gold from the board, and set aside a pyramid card or the top card of a deck.
    says: reserve {cards} with gold at {cell}
    phase: main
    groups: [mandatory]
    choose:
      cell: {one-of: board where it is gold, refusal: reserve-needs-gold}
      cards:
        some-of: pyramid
        also: {unseen: tops(pyramid.decks)}
        refusal: not-available
    require:
      too-many:
        text: One gold reserves one card.
        that: size(cards) <= 1
      reserve-limit:
        text: You can hold only so many reserved cards.
        that: reserved-cards + size(cards) <= reserve-limit
    do:
      take-gold: {move: cell, to: me}
      set-aside: {move: cards, to: me.reserved}

quantities:
  reserved-cards:
    text: How many cards you have reserved.
    is: size(me.reserved)

refusals:
  reserve-needs-gold: {text: Reserving takes a gold from the board.}
  not-available: {text: The card must lie where this move can take it from., incidental: true}
