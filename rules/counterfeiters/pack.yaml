# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: counterfeiters
description: The Counterfeiters, the expansion. It adds glassware, 17 counterfeiters and 8 royals.
extends: [base]

settings:
  gold-replaces-glassware: true

tokens:
  glassware: {count: 4, traits: [takeable], tint: "#8fdde0", letter: Gl}

card-types:
  counterfeiter:
    fields:
      cost: {type: tokens, text: What it costs before bonuses.}
      crowns: {type: number, text: "Its crowns, toward royals and victory."}

places:
  counterfeiter-deck: {kind: deck, holds: {type: counterfeiter}}
  counterfeiter-row: {kind: row, shows: {counterfeiter-deck: 3}}

setup:
  shuffle-counterfeiters: {text: Shuffle the counterfeiters., shuffle: counterfeiter-deck}
  deal-counterfeiters: {text: Deal the counterfeiter row., deal: counterfeiter-row}

# The fourth action is `buy`, with one more place to buy from.
actions.buy.choose.card.also:
  counterfeiters: counterfeiter-row

triggers:
  refill-counterfeiters:
    text: A counterfeiter that leaves the row is replaced at once.
    event: {leaves: counterfeiter-row}
    do:
      replace: {move: top(counterfeiter-deck), to: counterfeiter-row}

preferences:
  spare-glassware: {text: Then spend as little glassware as possible., after: spare-gold, least: it.glassware}

change:
  exchanges:
    gold:
      of: kinds where it is not glassware or gold-replaces-glassware
