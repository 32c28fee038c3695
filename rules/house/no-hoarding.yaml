# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/no-hoarding
description: Sit on every gold and pearl for three turns without buying, and your opponent may claim the game.
extends: [base]

counters:
  hoarding-turns: {text: Your turns in a row spent hoarding., of: player}

phases.end-of-turn.do:
  count-hoarding:
    text: A turn that ends with every gold and pearl in your hand, and no purchase, is a hoarding turn.
    if: me.gold == box.gold and me.pearl == box.pearl and made(buy) == 0
    add: 1
    to: me.hoarding-turns
    else:
      reset: {set: me.hoarding-turns, to: 0}

actions:
  claim-victory:
    text: Win at once against an opponent who has been hoarding.
    phase: main
    optional: true
    require:
      no-hoard: {text: The opponent must have three hoarding turns., that: opponent.hoarding-turns >= 3}
    do:
      win: {win: me, by: claim}

victories:
  claim: {text: Claim the game from an opponent who hoards.}
