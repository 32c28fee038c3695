# yaml-language-server: $schema=../../pack.schema.json
format: 1
name: house/my-rule
description: On garde 8 jetons au plus, au lieu de 10.
extends: [base]

# `duel-dsl rules base --lang fr` liste tout ce qu'on peut changer ici.
change:
  settings: {token-limit: 8}
