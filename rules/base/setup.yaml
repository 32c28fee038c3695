# yaml-language-server: $schema=../../schemas/pack.schema.json
setup:
  shuffle-jewels: {text: Shuffle the three jewel decks., shuffle: pyramid.decks}
  deal-pyramid: {text: Deal the pyramid., deal: pyramid}
  shuffle-royals: {text: Shuffle the royals., shuffle: royal-deck}
  deal-royals: {text: Lay out the royal row., deal: royal-row}
  fill-board: {text: Fill the board from the bag., fill: board, from: bag}
  head-start:
    text: The player who does not start takes a privilege.
    repeat: starting-privileges
    call: take-privilege
    who: opponent
