format: 1
name: hands-off
description: Some moves play themselves.
extends: [base]

autoplay:
  obvious: {play: steal, only-move: true}
  best-royal: {play: choose-royal, if: not card has steal, highest: card.prestige}
  spare-pearls: {play: discard, lowest: [tokens.pearl, tokens.red]}
