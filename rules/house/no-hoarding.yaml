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

wordings:
  fr:
    pack-names: [accaparement interdit]
    names:
      counters:
        hoarding-turns: {one: tour d'accaparement, many: tours d'accaparement}
      moves:
        claim-victory: réclamer la victoire
      victories:
        claim: la réclamation
    texts:
      description:
        Gardez tout l'Or et toutes les Perles trois tours sans acheter, et l'adversaire peut réclamer la victoire.
      counters.hoarding-turns: Vos tours d'accaparement consécutifs.
      phases.end-of-turn.do.count-hoarding:
        Un tour sans achat, que vous finissez avec tout l'Or et toutes les Perles, est un tour d'accaparement.
      actions.claim-victory: Gagnez aussitôt contre un adversaire qui accapare.
      actions.claim-victory.require.no-hoard: L'adversaire doit avoir trois tours d'accaparement.
      victories.claim: Réclamez la victoire face à un adversaire qui accapare.
