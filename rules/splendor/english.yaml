# yaml-language-server: $schema=../../schemas/pack.schema.json
# The other ways in which players say the game's things. (a|b) is a choice, and [c] may be left out.
wordings:
  en:
    tokens:
      white: [diamond]
      blue: [sapphire]
      green: [emerald]
      red: [ruby]
      black: [onyx]
      gold: [joker]
    traits:
      gem: [gemstone]
    places:
      bank: [supply, stock, pool]
      deck-1: ["(level|tier) (1|one) (deck|pile)"]
      deck-2: ["(level|tier) (2|two) (deck|pile)"]
      deck-3: ["(level|tier) (3|three) (deck|pile)"]
      court: [noble row, row of nobles]
      owned: [tableau, collection, purchased, bought]
      reserved: [reserve, reservation]
    holding:
      owned: [has (bought|purchased)]
    fields:
      level: [tier]
    quantities:
      prestige: ["[prestige|victory] point", pt, score]
      bonuses: [discount]
    victories:
      prestige: ["[prestige] points"]
    settings:
      token-limit: [hand limit]

    moves:
      take: ["(take|pick up) {colours} [from {bank}]"]
      take-two: ["(take|pick up) (two|a pair of) {colour} [from {bank}]"]
      reserve: ["reserve {card}"]
      buy: ["buy {card}", "pay for {card}"]
      pass: ["(pass|skip) {player} turn", "(pass|skip) turn"]
      discard:
        - "(discard|return|put back|give back) [{tokens} [(to|in|into) {bank}]]"
        - "put {tokens} back [(in|into) {bank}]"
      receive: ["(receive|welcome|choose|take|claim) {noble}"]
    move-nouns:
      reserve: [reservation]
      buy: [purchase, payment]
      discard: [discard]
      pass: [pass]
      receive: [visit]

    refusals:
      three-colours: ["{player} must take three [different] colours"]
      fewer-than-four: ["({bank} has|there are) (fewer|less) than four [left]"]
      reserve-limit: ["{player} reserve is full", "[{player} has] too many reserved cards"]
      not-available: ["{card} is not (available|on offer|for sale)"]
      must-act: ["{player} can (act|play|move)"]
