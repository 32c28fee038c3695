# yaml-language-server: $schema=../../schemas/pack.schema.json
# What is in the box, and how it is laid out.
traits:
  gem: {text: One of the five colours that cards come in.}

tokens:
  white: {count: {2: 4, 3: 5, 4: 7}, traits: [gem], tint: "#f4f1e8", letter: W}
  blue: {count: {2: 4, 3: 5, 4: 7}, traits: [gem], tint: "#2563c9", letter: B}
  green: {count: {2: 4, 3: 5, 4: 7}, traits: [gem], tint: "#1d8348", letter: G}
  red: {count: {2: 4, 3: 5, 4: 7}, traits: [gem], tint: "#cc3333", letter: R}
  black: {count: {2: 4, 3: 5, 4: 7}, traits: [gem], tint: "#2b2b33", letter: K}
  gold: {count: 5, tint: "#e8b923", letter: Au}

places:
  bank: {kind: pile}

  deck-1: {kind: deck, holds: {type: development, level: 1}}
  deck-2: {kind: deck, holds: {type: development, level: 2}}
  deck-3: {kind: deck, holds: {type: development, level: 3}}
  market: {kind: row, shows: {deck-1: 4, deck-2: 4, deck-3: 4}}

  noble-deck: {kind: deck, holds: {type: noble}}
  court: {kind: row, shows: {noble-deck: {2: 3, 3: 4, 4: 5}}}

  owned: {kind: row, per-player: true, says: owns, active: true}
  reserved: {kind: row, per-player: true, says: has reserved, seen-by: owner}

card-types:
  development:
    default: true
    fields:
      level: {type: number, required: true, text: The deck that it belongs to.}
      colour: {type: kind, trait: gem, text: The colour of its bonus.}
      bonus: {type: number, text: How much it cuts later costs in its colour.}
      prestige: {type: number, text: Its points toward victory.}
      cost: {type: tokens, text: What it costs before bonuses.}
  noble:
    fields:
      prestige: {type: number, text: Its points toward victory.}
      needs: {type: tokens, text: The bonuses that earn its visit.}

quantities:
  prestige:
    text: The prestige on your cards and your nobles.
    sum: prestige
    stand-in: {type: development}
  bonuses:
    text: The bonuses on your cards of each colour.
    says: bonus
    sum: bonus
    by: colour
    stand-in: {type: development, each: 1}

setup:
  shuffle-cards: {text: Shuffle each level., shuffle: market.decks}
  deal-market: {text: Show four cards of each level., deal: market}
  shuffle-nobles: {text: Shuffle the nobles., shuffle: noble-deck}
  deal-court: {text: Show one noble more than there are players., deal: court}
