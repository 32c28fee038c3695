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

wordings:
  fr:
    pack-names: [remplacement tardif]
    texts:
      description: Une carte qui quitte la pyramide n'est remplacée qu'à la fin du tour.
      triggers.refill-pyramid:
        Une carte qui quitte la pyramide est remplacée à la fin du tour par une carte de son paquet.
