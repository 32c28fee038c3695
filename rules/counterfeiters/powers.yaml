# yaml-language-server: $schema=../../schemas/pack.schema.json
phases:
  powers:
    text: Use your counterfeiters' powers, in any order. The turn waits only while one can be used.
    after: main
    answers: true
    while: can(power)

actions:
  end-turn:
    text: Use no more powers this turn.
    phase: powers

abilities:
  royal-power:
    text: Once a turn, pay a glassware, and one more for each royal that you own, to take a royal.
    actions:
      use-royal-power:
        name: use a power
        says: use {this} paying {payment}
        phase: powers
        groups: [power]
        optional: true
        uses: 1
        choose:
          payment: {pay: (1 + royals) * glassware}
        require:
          no-royal: {text: The row must show a royal., that: can(hire-royal)}
        do:
          pay: {move: payment, from: me, to: bag}
          hire: {ask: hire-royal}

  turn-power:
    text: Once a turn, pay a glassware and a privilege for an extra turn.
    actions:
      use-turn-power:
        name: use a power
        says: use {this} paying {payment}
        phase: powers
        groups: [power]
        optional: true
        choose:
          payment: {pay: 1 glassware}
        require:
          no-privilege: {text: You need a privilege to pay., that: me.privilege > 0}
          # This is also what keeps it to once a turn.
          turn-coming: {text: You must have no extra turn coming., that: me.extra-turns == 0}
        do:
          pay: {move: payment, from: me, to: bag}
          spend: {move: privilege, from: me, to: supply}
          earn: {call: extra-turn}

  steal-power:
    text: Once a turn, pay a glassware and a privilege to steal.
    actions:
      use-steal-power:
        name: use a power
        says: use {this} paying {payment}
        phase: powers
        groups: [power]
        optional: true
        uses: 1
        choose:
          payment: {pay: 1 glassware}
        require:
          no-privilege: {text: You need a privilege to pay., that: me.privilege > 0}
          nothing-to-steal: {text: The opponent must have something to steal., that: can(steal)}
        do:
          pay: {move: payment, from: me, to: bag}
          spend: {move: privilege, from: me, to: supply}
          take: {ask: steal}

  peek-power:
    text: Once a turn, pay two glassware to look at the top three cards of a jewel deck and reserve one.
    actions:
      use-peek-power:
        name: use a power
        says: use {this} paying {payment}
        phase: powers
        groups: [power]
        optional: true
        uses: 1
        choose:
          payment: {pay: 2 glassware}
        require:
          reserve-limit: {text: You must have room for a reserved card., that: reserved-cards < reserve-limit}
          no-deck: {text: A jewel deck must have a card., that: can(choose-deck)}
        do:
          pay: {move: payment, from: me, to: bag}
          peek: {ask: choose-deck}

places:
  peeked: {kind: row, per-player: true, says: looks at, seen-by: owner}

questions:
  hire-royal:
    text: Choose a royal from the row. It is replaced before its ability applies.
    name: choose a royal
    says: choose {card}
    choose:
      card: {one-of: royal-row}
    do:
      replace: {move: top(royal-deck), to: royal-row}
      gain: {move: card, to: me.owned}

  choose-deck:
    text: Choose the deck to look into. What you do not reserve goes under it.
    name: choose a deck
    says: choose {deck}
    choose:
      deck: {one-of: pyramid.decks where size(it) > 0}
    do:
      look: {move: "top(deck, 3)", to: me.peeked}
      keep: {ask: reserve-peeked}
      put-back:
        if: size(me.peeked) > 1
        ask: choose-order
        with: {deck: deck}
        else:
          last-card: {move: me.peeked, under: deck}

  reserve-peeked:
    text: Choose which of the cards seen to reserve.
    name: reserve
    says: reserve {card}
    choose:
      card: {one-of: me.peeked}
    do:
      set-aside: {move: card, to: me.reserved}

  choose-order:
    text: Choose the order in which the other cards go under the deck.
    name: choose an order
    says: choose {cards}
    takes: {deck: deck}
    choose:
      cards: {order-of: me.peeked}
    do:
      bury: {move: cards, under: deck}
