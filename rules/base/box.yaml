# yaml-language-server: $schema=../../schemas/pack.schema.json
# What is in the box, and where it lies on the table.
traits:
  gem: {text: One of the five colours that cards come in.}
  takeable: {text: "Can be had by a line, a privilege or a theft."}

tokens:
  white: {count: 4, traits: [gem, takeable], tint: "#f4f1e8", letter: W}
  blue: {count: 4, traits: [gem, takeable], tint: "#2563c9", letter: B}
  green: {count: 4, traits: [gem, takeable], tint: "#1d8348", letter: G}
  red: {count: 4, traits: [gem, takeable], tint: "#cc3333", letter: R}
  black: {count: 4, traits: [gem, takeable], tint: "#2b2b33", letter: K}
  pearl: {count: 2, traits: [takeable], tint: "#f3c6dc", letter: P}
  gold: {count: 3, tint: "#e8b923", letter: Au}

markers:
  privilege: {count: 3, home: supply}

places:
  bag: {kind: pile}
  supply: {kind: pile}
  board:
    kind: grid
    columns: 5
    rows: 5
    fill-order: [c3, c4, b4, b3, b2, c2, d2, d3, d4, d5, c5, b5, a5, a4, a3, a2, a1, b1, c1, d1, e1, e2, e3, e4, e5]

  deck-1: {kind: deck, holds: {type: jewel, level: 1}}
  deck-2: {kind: deck, holds: {type: jewel, level: 2}}
  deck-3: {kind: deck, holds: {type: jewel, level: 3}}
  pyramid: {kind: row, shows: {deck-1: 5, deck-2: 4, deck-3: 3}}

  royal-deck: {kind: deck, holds: {type: royal}}
  royal-row: {kind: row, shows: {royal-deck: 4}, starts-full: true}

  owned: {kind: row, per-player: true, says: owns, active: true}
  reserved: {kind: row, per-player: true, says: has reserved, seen-by: owner}

card-types:
  jewel:
    default: true
    fields:
      level: {type: number, required: true, assumed: 1, text: The deck that it belongs to.}
      colour: {type: kind, trait: gem, text: The colour of its bonus and its prestige. Grey and wild cards have none.}
      bonus: {type: number, assumed: 1, text: How much it cuts later costs in its colour.}
      prestige: {type: number, text: Its points toward victory.}
      crowns: {type: number, text: "Its crowns, toward royals and victory."}
      cost: {type: tokens, text: What it costs before bonuses.}
  royal:
    fields:
      prestige: {type: number, text: Its points toward victory.}
      crowns: {type: number, text: "Its crowns, toward royals and victory. The royals in the box have none."}

quantities:
  prestige:
    text: The prestige on all the cards that you own.
    sum: prestige
    stand-in: {type: jewel}
  colour-prestige:
    text: The prestige on your cards of each colour.
    says: prestige
    sum: prestige
    by: colour
    stand-in: {type: jewel}
  crowns:
    text: The crowns on all the cards that you own.
    says: crown
    sum: crowns
    stand-in: {type: jewel}
  bonuses:
    text: The bonuses on your cards of each colour.
    says: bonus
    sum: bonus
    by: colour
    stand-in: {type: jewel, each: 1}
