# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/patrons
description: Four bonuses of a colour double your privileges in it, and two royals keep thieves away.
extends: [base]

actions.use-privilege.require.too-many.unless:
  patron:
    text: With 4 bonuses of a colour, a privilege may take two tokens of that colour.
    that: size(cells) == 2 and alike(cells) and all(cells, me.bonuses[it.kind] >= 4)

questions.steal.require:
  protected:
    text: A player with two royals cannot be stolen from.
    that: opponent.royals < 2

wordings:
  fr:
    pack-names: [mécènes]
    texts:
      description: Quatre bonus d'une couleur y doublent vos Privilèges, et deux cartes Royales éloignent les voleurs.
      actions.use-privilege.require.too-many.unless.patron:
        Avec 4 bonus d'une couleur, un Privilège peut prendre deux jetons de cette couleur.
      questions.steal.require.protected: On ne peut rien voler à un joueur qui a deux cartes Royales.
