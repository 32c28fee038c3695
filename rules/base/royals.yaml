# yaml-language-server: $schema=../../schemas/pack.schema.json
cards:
  royal-steal: {type: royal, prestige: 2, abilities: [steal]}
  royal-turn: {type: royal, prestige: 2, abilities: [extra-turn]}
  royal-privilege: {type: royal, prestige: 2, abilities: [take-privilege]}
  royal-points: {type: royal, prestige: 3}

triggers:
  earn-royal:
    text: Your third crown earns a royal, and so does your sixth.
    event: {passes: crowns, marks: royal-crowns}
    do:
      choose: {ask: choose-royal}

questions:
  choose-royal:
    text: Choose a royal from the row. It is not replaced.
    name: choose a royal
    says: choose {card}
    choose:
      card: {one-of: royal-row}
    do:
      gain: {move: card, to: me.owned}

quantities:
  royals:
    text: How many royals you own.
    says: royal
    is: count(me.owned, it is royal)
