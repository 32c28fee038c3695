# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/stacking-turns
description: Extra turns won in one turn add up.
extends: [base]

change:
  procedures:
    extra-turn: {text: You will play one more whole turn after this one.}
  procedures.extra-turn.do:
    earn: {to: me.extra-turns + 1}
