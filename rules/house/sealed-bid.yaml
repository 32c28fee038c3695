# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/sealed-bid
description: Bid in secret for the first turn. The higher bid starts, and needs that much more prestige.
extends: [base]

counters:
  bid: {text: What you bid. A losing bid is never shown., of: player, seen-by: owner, says: bid points}
  burdens: {text: How much more prestige you need., of: player}

setup:
  auction:
    text: With the table laid, both bid at the same time.
    ask: bid
    together: everyone
  settle:
    text: The higher bid starts. A tie is drawn by lot, and its winner bears the bid all the same.
    do:
      compare: {let: "everyone where it.bid >= highest(everyone, it.bid).bid", as: leaders}
      lot: {for-random: 1..size(leaders), start: "leaders[it]"}
      burden: {set: starter.burdens, to: starter.bid}

questions:
  bid:
    text: Bid 0 to 3 for the first turn.
    says: bid {amount}
    choose:
      amount: {one-of: 0..3}
    do:
      note: {set: me.bid, to: amount}

modifiers:
  burden:
    text: The winning bid raises its player's target in prestige. The other ways to win stay as they are.
    modify:
      prestige-to-win: {plus: me.burdens}

remove:
  setup: [head-start]

wordings:
  fr:
    pack-names: [enchère secrète]
    names:
      counters:
        bid: {one: point misé, many: points misés}
        burdens: {one: point de handicap, many: points de handicap}
      moves:
        bid: {name: miser, says: "miser {amount}"}
    texts:
      description:
        Misez en secret pour le premier tour. La plus forte mise commence, et doit obtenir autant de prestige en plus.
      counters.bid: Votre mise. Une mise perdante n'est jamais révélée.
      counters.burdens: Le prestige qu'il vous faut en plus.
      setup.auction: Une fois le jeu installé, les deux joueurs misent en même temps.
      setup.settle:
        La plus forte mise commence. Une égalité se tire au sort, et le gagnant supporte tout de même sa mise.
      questions.bid: Misez de 0 à 3 pour le premier tour.
      modifiers.burden:
        La mise gagnante relève l'objectif de prestige de son joueur. Les autres victoires ne changent pas.
