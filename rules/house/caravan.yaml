# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/caravan
description: A caravan of four cells is filled from the bag after the board, and a privilege may take from it.
extends: [base]

places:
  caravan:
    text: Four cells beside the board, which no line, reservation or ability reaches.
    kind: grid
    columns: 4
    rows: 1

setup:
  fill-caravan: {text: Fill the caravan from the bag., after: fill-board, fill: caravan, from: bag}

actions.replenish.do:
  fill-caravan: {text: What the board leaves in the bag goes to the caravan., fill: caravan, from: bag}

actions.replenish.require.board-full.unless:
  caravan: {text: An empty cell of the caravan will do., that: "any(caravan, it is empty)"}

actions.use-privilege.choose.cells.also:
  caravan: caravan where it is not empty

tokens:
  spice:
    text: The board has room for the whole base game, so four more tokens come with the caravan.
    count: 4
    traits: [takeable]
    tint: "#c8702a"
    letter: S

exchanges:
  spice: {text: A spice stands in for a gem of any colour., spend: 1 spice, covers: 1, of: gem}

preferences:
  spare-spice: {text: Then spend as little spice as possible., least: it.spice}

wordings:
  fr:
    pack-names: [La Caravane]
    names:
      tokens:
        spice: {one: Épice, feminine: true}
      places:
        caravan: la caravane
    texts:
      description:
        Une caravane de quatre cases se remplit après le plateau, et un Privilège permet d'y prendre un jeton.
      places.caravan: Quatre cases à côté du plateau, hors de portée des lignes, des réservations et des capacités.
      setup.fill-caravan: Remplissez la caravane avec les jetons du sac.
      actions.replenish.do.fill-caravan: Ce que le plateau laisse dans le sac va à la caravane.
      actions.replenish.require.board-full.unless.caravan: Une case vide de la caravane suffit.
      tokens.spice: Tout le jeu de base tient sur le plateau ; la caravane apporte donc quatre jetons de plus.
      exchanges.spice: Une Épice remplace une Gemme de n'importe quelle couleur.
      preferences.spare-spice: Dépensez ensuite le moins d'Épices possible.
