# yaml-language-server: $schema=../../schemas/pack.schema.json
# The two optional actions, and how privileges change hands.
actions:
  use-privilege:
    text: Return a privilege to take one token from any cell.
    says: use privilege on {cells}
    phase: main
    optional: true
    choose:
      cells: {some-of: board where it is not empty, refusal: empty-cell}
    require:
      no-privilege:
        text: You need a privilege to use.
        that: me.privilege > 0
      turn-order:
        text: Privileges are used before replenishing, never after.
        that: made(replenish) == 0
      too-many:
        text: One privilege takes one token.
        that: size(cells) <= 1
      not-takeable:
        text: A privilege takes only a takeable token.
        each: cells
        that: it is takeable
        else: "{it} holds {it.kind}, which a privilege cannot take."
    do:
      spend: {move: privilege, from: me, to: supply}
      take: {move: cells, to: me}

  replenish:
    text: Fill the board's empty cells from the bag.
    phase: main
    optional: true
    require:
      turn-order:
        text: The board is replenished once a turn at most.
        that: made(replenish) == 0
      bag-empty:
        text: The bag must hold a token.
        that: size(bag) > 0
      board-full:
        text: The board must have an empty cell.
        that: any(board, it is empty)
    do:
      fill: {fill: board, from: bag}

triggers:
  replenish-privilege:
    text: Replenishing gives the opponent a privilege.
    event: replenish
    do:
      penalty: {call: take-privilege, who: opponent}

procedures:
  take-privilege:
    text: Take a privilege from the supply or, if that is empty, from the other player.
    do:
      take:
        if: supply.privilege > 0
        move: privilege
        from: supply
        to: me
        else:
          take-back: {move: privilege, from: opponent, to: me}
