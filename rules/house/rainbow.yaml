# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/rainbow
description: A fourth victory, for at least 2 prestige in each of the five colours.
extends: [base]

victories:
  rainbow:
    text: Have at least 2 prestige in every colour.
    score: count(gem, me.colour-prestige[it] >= 2)
    target: size(gem)

wordings:
  fr:
    pack-names: [arc-en-ciel]
    names:
      victories:
        rainbow: l'arc-en-ciel
    texts:
      description: Une quatrième victoire, avec au moins 2 points de prestige dans chacune des cinq couleurs.
      victories.rainbow: Ayez au moins 2 points de prestige dans chaque couleur.
