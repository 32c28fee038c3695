# yaml-language-server: $schema=../../schemas/pack.schema.json
abilities:
  extra-turn:
    text: Play a whole new turn after this one.
    gained:
      earn: {call: extra-turn}

  take-privilege:
    text: Take a privilege.
    gained:
      take: {call: take-privilege}

  take-token:
    text: Take a token of this card's colour from the board.
    gained:
      take: {ask: take-token, with: {colour: this.colour}}

  steal:
    text: Take a takeable token from the opponent.
    gained:
      take: {ask: steal}

  wild:
    text: This card takes, for good, a colour in which you own a bonus.
    chooses: colour
    gained:
      copy: {ask: choose-colour, with: {card: this}}

questions:
  take-token:
    text: Choose the token to take from the board.
    name: take a token
    says: take {cells}
    takes: {colour: kind}
    choose:
      cells: {some-of: board where it is not empty}
    require:
      too-many: {text: Take one token., that: size(cells) <= 1}
      card-colour:
        text: The token must be of the card's colour.
        each: cells
        that: it.kind == colour
    do:
      take: {move: cells, to: me}

  steal:
    text: Choose the token to take from the opponent.
    says: steal {kind}
    choose:
      kind: {one-of: "takeable where opponent.tokens[it] > 0"}
    do:
      take: {move: kind, from: opponent, to: me}

  choose-colour:
    text: Choose the colour of a wild card.
    name: choose a colour
    says: choose {colour}
    takes: {card: card}
    choose:
      colour: {one-of: "gem where me.bonuses[it] > 0"}
    do:
      paint: {set: card.colour, to: colour}
