# yaml-language-server: $schema=../../schemas/pack.schema.json
# The other ways in which players say the game's things. (a|b) is a choice, and [c] may be left out.
wordings:
  en:
    names:
      tokens: {pearl: pearl}  # A noun, where the other ids are adjectives: 2 pearls, 2 red.
    tokens:
      white: [diamond]
      blue: [sapphire]
      green: [emerald]
      red: [ruby]
      black: [onyx]
      privilege: [privilege (scroll|token|marker), scroll]
    traits:
      gem: [gemstone, coloured gem]
    places:
      bag: [(token|draw) bag, pouch]
      supply: [(privilege|common|general|shared) (supply|pool), pool, stock]
      board: [(game|token) board, grid]
      deck-1: ["(level|tier) (1|one) (deck|pile)", "deck (one|of level 1|for level 1)"]
      deck-2: ["(level|tier) (2|two) (deck|pile)", "deck (two|of level 2|for level 2)"]
      deck-3: ["(level|tier) (3|three) (deck|pile)", "deck (three|of level 3|for level 3)"]
      pyramid: [card pyramid, market]
      royal-row: [row of royals, royal (display|area)]
      owned: [tableau, collection, purchased, bought, play area]
      reserved: [reserve, reservation]
    holding:
      owned: [has (bought|purchased)]
    locations:
      supply: [(above|beside|next to) the board]
      royal-row: [(below|under) the board]
    card-types:
      jewel: [jewellery, development]
    fields:
      level: [tier]
    quantities:
      prestige: ["[prestige|victory] point", pt, score]
      colour-prestige: ["[prestige|victory] point", pt]
      bonuses: [discount]
      royals: [royal card]
    blanks:
      colour: [grey, gray, colourless]
    nicknames:
      wild: [wild, wildcard, joker]
    abilities:
      extra-turn:
        - "[gives|grants] (an extra|another) turn"
        - "[lets you] play again"
        - replay
      take-privilege: ["[takes|gives|grants] a privilege", privilege]
      take-token: ["(takes|gives|grants) a [matching] token", token]
      steal: [steals a token, stealing, theft]
    victories:
      prestige: ["[prestige|total] points", total prestige]
      colour: ["[prestige in|points in] (one|a single|single) colour", colour (prestige|points)]
    triggers:
      greedy-take: [three of a kind rule]
    settings:
      token-limit: [hand limit]

    moves:
      take-line: ["(take|pick up|choose|help (herself|himself|themselves) to) {cells}"]
      use-privilege:
        - "(use|spend|play|return|cash in|pay) {privilege} [(on|for|at) {cells}]"
        - "(use|spend|play|return|cash in|pay) {privilege} (to|and) (take|get|pick up) {cells}"
        - "(use|spend) another (on|for|to take) {cells}"
        - "(trade|exchange|swap) {privilege} for {cells}"
        - "take {cells} (with|using|by using|by spending|for) {privilege}"
      replenish: ["(replenish|refill|fill|restock|fill up) [{board}] [from {bag}]"]
      reserve:
        - "reserve {cards} [and] (with|take|get|use) {gold} [(at|on|from|in) {cell}]"
        - "reserve {cards} [and] (with|take) {cell}"
        - "take {gold} [(at|on|from|in) {cell}] (and|to) reserve [{cards}]"
        - "take {cell} (and|to) reserve [{cards}]"
      buy: ["buy {card}", "pay for {card}"]
      pass: ["(pass|skip) {player} turn", "(pass|skip) turn"]
      discard:
        - "(discard|return|put back|give back|drop) [{tokens} [(to|in|into) {bag}]]"
        - "put {tokens} back [(in|into) {bag}]"
      take-token: ["(take|choose|pick up) {cells}"]
      steal: ["steal [{kind}] [from {opponent}]", "take {kind} from {opponent}"]
      choose-colour:
        - "(choose|name|declare) {colour} [(as|for) (its|wild|wild card's|card's) colour]"
        - "(choose|name|declare) {colour} for (it|wild|wild card|card)"
        - "choose a colour for (it|wild|wild card|card)"
        - "(assign|attach|set|link|pair) (it|wild|wild card|card) (to|as|with) {colour}"
        - "make (it|wild|wild card|card) {colour}"
        - "copy {colour} [bonus]"
      choose-royal: ["(choose|take|claim) {card}"]
    move-nouns:
      take-line: [take, line]
      replenish: [refill, replenishment, replenish]
      reserve: [reservation, reserve]
      buy: [purchase, buy, payment]
      steal: [theft, steal]
      discard: [discard]
      pass: [pass]

    refusals:
      line-length:
        - "[line] [is] too long"
        - "[it is|that is|there are|{player} takes] (too many|more than (3|three)) tokens"
      line-shape:
        - "[it|that|they|cells|tokens] [is] not [in] a [straight] line"
        - "[they|cells|tokens] [is] not (adjacent|neighbours|aligned|contiguous|in line|straight)"
        - "line (is not straight|is bent|bends|has a gap)"
        - "[there is] a gap"
      not-takeable:
        - "gold (can not be taken|is not takeable) [in a line|with a privilege]"
        - "[a] (line|privilege) can not (take|include|contain) gold"
        - "[line] (contains|includes) [a] gold"
      empty-cell: ["(cell|space|square) is empty"]
      no-privilege: ["{player} (has no|does not have a|does not have any) privileges"]
      turn-order:
        - "{player} has (replenished|refilled) [{board}] [this turn]"
        - "{board} (was|has been) (replenished|refilled) [this turn]"
        - "privileges (come|must be used) before (replenishing|refilling)"
      too-many: [too many (tokens|cards)]
      reserve-needs-gold: ["[there is] no gold [on {board}]", reserving (needs|requires) a gold]
      reserve-limit:
        - "{player} reserve is full"
        - "[{player} has] too many reserved cards"
        - "{player} (has reached|has hit|is at) [reserve|reservation] limit"
      not-available: ["{card} is not (available|on offer|for sale)"]
      wild-needs-bonus:
        - "[{player} (has|owns)] no bonus [to copy]"
        - "[a] wild [card] (needs|requires) a bonus"
      must-act: ["{player} can (act|play|move|replenish|refill)"]
      card-colour: ["[it is|token is] wrong colour"]
      whole-excess: ["{player} is over limit"]
