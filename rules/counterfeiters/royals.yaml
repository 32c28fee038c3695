# yaml-language-server: $schema=../../schemas/pack.schema.json
cards:
  royal-reserve: {type: royal, prestige: 2, abilities: [free-reserve]}
  royal-nine-points: {type: royal, prestige: 1, abilities: [nine-points]}
  royal-nine-crowns: {type: royal, prestige: 1, abilities: [nine-crowns]}
  royal-sweep: {type: royal, prestige: 1, abilities: [sweep]}
  royal-counterfeiter: {type: royal, prestige: 1, abilities: [free-counterfeiter]}
  royal-bag: {type: royal, prestige: 1, abilities: [draw-two]}
  royal-gold: {type: royal, prestige: 1, abilities: [take-gold]}
  royal-three: {type: royal, abilities: [take-three]}

abilities:
  free-reserve:
    text: Reserve a card, with no gold.
    gained:
      choose: {ask: reserve-free}
  nine-points:
    text: Nine prestige in one colour are enough for you to win.
    modify:
      colour-prestige-to-win: {at-most: 9}
  nine-crowns:
    text: Nine crowns are enough for you to win.
    modify:
      crowns-to-win: {at-most: 9}
  sweep:
    text: Take up to four tokens of one takeable kind, from any cells.
    gained:
      choose: {ask: sweep}
  free-counterfeiter:
    text: Take a counterfeiter without paying.
    gained:
      choose: {ask: choose-counterfeiter}
  draw-two:
    text: Draw two tokens from the bag.
    gained:
      draw: {draw: 2, from: bag, to: me}
  take-gold:
    text: Take a gold from the board, without reserving.
    gained:
      choose: {ask: take-gold}
  take-three:
    text: Take up to three takeable tokens, from any cells.
    gained:
      choose: {ask: take-three}

questions:
  reserve-free:
    text: Choose a pyramid card, or the top card of a deck, to reserve.
    name: reserve
    says: reserve {card}
    choose:
      card:
        one-of: pyramid
        also: {unseen: tops(pyramid.decks)}
    require:
      reserve-limit: {text: You must have room for a reserved card., that: reserved-cards < reserve-limit}
    do:
      set-aside: {move: card, to: me.reserved}

  choose-counterfeiter:
    text: Choose a counterfeiter from the row, or the top one of their deck.
    name: choose a counterfeiter
    says: choose {card}
    choose:
      card:
        one-of: counterfeiter-row
        also: {unseen: tops(counterfeiter-deck)}
    do:
      gain: {move: card, to: me.owned}

  sweep:
    text: Choose the tokens to take.
    name: take a token
    says: take {cells}
    choose:
      cells: {some-of: board where it is takeable}
    require:
      one-kind: {text: The tokens must be of one kind., that: alike(cells)}
      too-many: {text: Take four at most., that: size(cells) <= 4}
    do:
      take: {move: cells, to: me}

  take-gold:
    text: Choose the gold to take.
    name: take a token
    says: take {cell}
    choose:
      cell: {one-of: board where it is gold}
    do:
      take: {move: cell, to: me}

  take-three:
    text: Choose the tokens to take.
    name: take a token
    says: take {cells}
    choose:
      cells: {some-of: board where it is takeable}
    require:
      too-many: {text: Take three at most., that: size(cells) <= 3}
    do:
      take: {move: cells, to: me}
