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

wordings:
  fr:
    pack-names: [haute joaillerie]
    texts:
      description:
        Les cartes de niveau 3 coûtent moins cher, il faut 13 couronnes pour gagner, et la victoire par couleur disparaît.
      modifiers.grand-jewels: Les cartes de niveau 3 coûtent une Gemme de moins dans chaque couleur.
