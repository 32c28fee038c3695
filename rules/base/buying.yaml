# yaml-language-server: $schema=../../schemas/pack.schema.json
actions:
  buy:
    text: Pay for a pyramid card or one that you reserved, and add it to your cards.
    says: buy {card} paying {payment}
    phase: main
    groups: [mandatory]
    choose:
      card:
        one-of: pyramid
        also: {reserved: me.reserved}
        refusal: not-available
      payment: {pay: price(card)}
    require:
      wild-needs-bonus:
        text: A wild card needs a bonus to copy.
        that: not card has wild or size(me.bonuses) > 0
    do:
      pay: {move: payment, from: me, to: bag}
      gain: {move: card, to: me.owned}

quantities:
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
    text: A gold stands in for any token, even one that you hold.
    spend: 1 gold
    covers: 1
    of: kinds

preferences:
  spare-gold: {text: "Unless a payment is written, spend as little gold as possible.", least: it.gold}
  fewest-tokens: {text: Then spend as few tokens as possible., least: size(it)}

triggers:
  refill-pyramid:
    text: A card that leaves the pyramid is replaced from its deck.
    event: {leaves: pyramid}
    do:
      replace: {move: top(card.deck), to: pyramid}
