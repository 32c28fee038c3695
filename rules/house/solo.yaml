# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/solo
description: Play alone, against an automaton that buys the best card it can and otherwise takes tokens.
extends: [base]

seats:
  human: {text: You.}
  automaton: {text: It never waits for you to move for it.}

autoplay:
  best-card:
    text: The automaton buys the card with the most prestige, then the most crowns, and then the cheapest.
    if: me is automaton
    play: buy
    highest: [card.prestige, card.crowns]
    lowest: size(payment)
  most-tokens:
    text: If it can buy nothing, it takes as many tokens as it can, with as few alike as it can.
    if: me is automaton
    play: take-line
    highest: size(cells)
    lowest: most-alike(tokens-on(cells))
  fresh-board:
    text: If it can take nothing, it replenishes.
    if: me is automaton
    play: replenish
  spare-tokens:
    text: It keeps its gold, and discards from the kinds of which it has the most.
    if: me is automaton
    play: discard
    lowest: [tokens.gold, most-alike(me.tokens - tokens where it is not gold)]
  first-answer:
    text: In any other case, it makes the first move that the rules list.
    if: me is automaton

wordings:
  fr:
    names:
      seats:
        human: l'humain
        automaton: l'automate
    texts:
      description: Jouez en solo, contre un automate qui achète la meilleure carte possible et, sinon, prend des jetons.
      seats.human: Vous.
      seats.automaton: Il n'attend jamais que vous jouiez pour lui.
      autoplay.best-card:
        L'automate achète la carte qui a le plus de prestige, puis le plus de couronnes, puis la moins chère.
      autoplay.most-tokens:
        S'il ne peut rien acheter, il prend le plus de jetons possible, avec le moins possible d'identiques.
      autoplay.fresh-board: S'il ne peut rien prendre, il remplit le plateau.
      autoplay.spare-tokens: Il garde son Or, et défausse dans les couleurs dont il a le plus.
      autoplay.first-answer: Dans tout autre cas, il joue le premier coup que listent les règles.
