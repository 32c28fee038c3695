# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/grand-jewels
description: Level 3 cards are cheaper, it takes 13 crowns to win, and there is no colour victory.
extends: [base]

modifiers:
  grand-jewels:
    text: Level 3 cards cost one less of each gem.
    modify:
      price: {if: card.level == 3, minus: one-each(gem)}

change:
  settings: {crowns-to-win: 13}

remove:
  victories: [colour]
