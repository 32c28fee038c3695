# yaml-language-server: $schema=../../schemas/pack.schema.json
# The game in French. `names` are what the program writes, and the rest are other ways to say them.
wordings:
  fr:
    pack-names: [Splendor classique]
    names:
      tokens:
        white: blanc
        blue: bleu
        green: vert
        red: rouge
        black: noir
        gold: {one: Or, many: Or}
      places:
        bank: la banque
        deck-1: le paquet 1
        deck-2: le paquet 2
        deck-3: le paquet 3
        market: le marché
        noble-deck: le paquet des nobles
        court: la cour
        owned: la collection
        reserved: la réserve
      holding:
        owned: possède
        reserved: a en réserve
      card-types:
        development: {one: Développement, many: Développement}
        noble: noble
      fields:
        level: niveau
        bonus: bonus
        prestige: {one: point de prestige, many: points de prestige}
        colour: {one: couleur, feminine: true}
        cost: coût
        needs: {one: exigence, feminine: true}
      quantities:
        prestige: {one: point de prestige, many: points de prestige}
        bonuses: bonus
        reserved-cards: {one: carte réservée, many: cartes réservées, feminine: true}
        bought-cards: {one: carte achetée, many: cartes achetées, feminine: true}
      counters:
        passes: {one: tour passé, many: tours passés}
      victories:
        prestige: le prestige
      moves:
        take: "prendre {colours}"
        take-two: "prendre deux {colour}"
        reserve: "réserver {card}"
        buy: {name: acheter, says: "acheter {card} en payant {payment}"}
        pass: passer
        discard: "défausser {tokens}"
        receive: "recevoir {noble}"
      settings:
        token-limit: limite de jetons
        reserve-limit: limite de réserve
        prestige-to-win: objectif de prestige

    tokens:
      white: [diamant]
      blue: [saphir]
      green: [émeraude]
      red: [rubis]
      black: [onyx]
      gold: [doré, joker]
    traits:
      gem: [gemme, "pierre [précieuse]"]
    places:
      bank: [stock, réserve (commune|générale)]
      deck-1: ["(paquet|pioche|pile) [de] [niveau] (1|un)"]
      deck-2: ["(paquet|pioche|pile) [de] [niveau] (2|deux)"]
      deck-3: ["(paquet|pioche|pile) [de] [niveau] (3|trois)"]
      court: [rangée des nobles]
      owned: [achetée, acquise, collection]
      reserved: [réserve, réservée, réservation]
    holding:
      owned: [a acheté]
    quantities:
      prestige: [point, prestige, point de victoire, pt, score]
    victories:
      prestige: ["points [de prestige]"]

    moves:
      take: ["prendre {colours} [(dans|à) {bank}]"]
      take-two: ["prendre (deux|une paire de) {colour} [(dans|à) {bank}]"]
      buy: ["acheter {card}"]
      pass: ["passer {player} tour"]
      discard:
        - "(défausser|remettre|rendre|reposer) [{tokens} [(dans|à) {bank}]]"
        - "se défausser [de {tokens}]"
      receive: ["(recevoir|accueillir|choisir|prendre) {noble}", "recevoir visite de {noble}"]
    move-nouns:
      take: [prise]
      reserve: [réservation]
      buy: [achat, paiement]
      discard: [défausse]
      receive: [visite]

    refusals:
      three-colours: ["il faut [prendre] trois couleurs [différentes]"]
      fewer-than-four: ["il en reste moins de quatre"]
      reserve-limit: ["[{player}] réserve est pleine"]
      not-available: ["{card} est pas disponible"]
      must-act: ["{player} peut (jouer|agir)"]
