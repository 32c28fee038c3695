# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/late-refill
description: A card that leaves the pyramid is replaced at the end of that turn.
extends: [base]

change:
  triggers:
    refill-pyramid:
      text: A card that leaves the pyramid is replaced from its deck as the turn ends.
      at: end-of-turn
