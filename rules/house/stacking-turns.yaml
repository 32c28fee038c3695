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

wordings:
  fr:
    pack-names: [tours cumulés]
    texts:
      description: Les tours supplémentaires gagnés dans un même tour se cumulent.
      procedures.extra-turn: Vous jouerez un tour complet de plus après celui-ci.
