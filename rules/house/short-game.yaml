# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/short-game
description: Win with 15 prestige, 8 crowns, or 8 prestige in one colour.
extends: [base]

change:
  settings: {prestige-to-win: 15, crowns-to-win: 8, colour-prestige-to-win: 8}

wordings:
  fr:
    pack-names: [partie courte]
    texts:
      description: Gagnez avec 15 points de prestige, 8 couronnes, ou 8 points de prestige d'une même couleur.
