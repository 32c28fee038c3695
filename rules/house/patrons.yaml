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
