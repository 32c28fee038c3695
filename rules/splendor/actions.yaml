# yaml-language-server: $schema=../../schemas/pack.schema.json
# A turn has exactly one of these actions.
actions:
  take:
    text: Take three gems of different colours.
    says: take {colours}
    phase: main
    groups: [action]
    choose:
      colours: {some-of: colours-left, refusal: not-in-bank}
    require:
      three-colours:
        text: Take three colours or, if the bank has fewer, one of each that it has.
        that: size(colours) == min(3, size(colours-left))
    do:
      take: {move: one-each(colours), from: bank, to: me}

  take-two:
    text: Take two gems of one colour.
    says: take two {colour}
    phase: main
    groups: [action]
    choose:
      colour: {one-of: colours-left, refusal: not-in-bank}
    require:
      fewer-than-four:
        text: The bank must hold at least four of that colour.
        that: bank[colour] >= 4
    do:
      take: {move: 2 * colour, from: bank, to: me}

  reserve:
    text: Set aside a market card or the top card of a deck, and take a gold if one is left.
    says: reserve {card}
    phase: main
    groups: [action]
    choose:
      card:
        one-of: market
        also: {unseen: tops(market.decks)}
        refusal: not-available
    require:
      reserve-limit:
        text: You can hold only so many reserved cards.
        that: reserved-cards < reserve-limit
    do:
      set-aside: {move: card, to: me.reserved}
      take-gold: {move: gold, from: bank, to: me}

  buy:
    text: Pay the bank for a market card or one that you reserved, and add it to your cards.
    says: buy {card} paying {payment}
    phase: main
    groups: [action]
    choose:
      card:
        one-of: market
        also: {reserved: me.reserved}
        refusal: not-available
      payment: {pay: price(card)}
    do:
      pay: {move: payment, from: me, to: bank}
      gain: {move: card, to: me.owned}

  pass:
    text: With no action open to you, let the turn end.
    phase: main
    require:
      must-act:
        text: You may pass only when you can do nothing else.
        that: not can(action)

quantities:
  colours-left:
    text: The colours of which the bank has a gem.
    is: gem where bank[it] > 0
  reserved-cards:
    text: How many cards you have reserved.
    is: size(me.reserved)
  price:
    text: What a card costs you.
    takes: {card: card}
    is: card.cost

modifiers:
  bonuses:
    text: Each bonus cuts the price in its colour by one, never below zero.
    modify:
      price: {minus: me.bonuses}

exchanges:
  gold:
    text: A gold stands in for any gem, even one that you hold.
    spend: 1 gold
    covers: 1
    of: gem

preferences:
  spare-gold: {text: "Unless a payment is written, spend as little gold as possible.", least: it.gold}

triggers:
  refill-market:
    text: A card that leaves the market is replaced from its deck.
    event: {leaves: market}
    do:
      replace: {move: top(card.deck), to: market}

refusals:
  not-in-bank: {text: "Only gems that the bank holds can be taken, and never gold."}
  not-available: {text: The card must lie where this move can take it from., incidental: true}
