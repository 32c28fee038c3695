format: 1
name: tiaras
description: Crowns that come from an ability, and from tokens.
extends: [base]

cards:
  tiara: {type: jewel, level: 1, abilities: [tiara]}
abilities:
  tiara:
    modify:
      crowns: {plus: 1}
modifiers:
  pearls:
    if: me.pearl > 0
    modify:
      crowns: {plus: 1}
