# yaml-language-server: $schema=../../schemas/pack.schema.json
# The game in French. `names` are what the program writes, and the rest are other ways to say them.
wordings:
  fr:
    pack-names: [jeu de base, Splendor Duel]
    names:
      tokens:
        white: blanc
        blue: bleu
        green: vert
        red: rouge
        black: noir
        pearl: {one: Perle, feminine: true}
        gold: {one: Or, many: Or}
        privilege: Privilège
      places:
        bag: le sac
        supply: le stock
        board: le plateau
        deck-1: le paquet 1
        deck-2: le paquet 2
        deck-3: le paquet 3
        pyramid: la pyramide
        royal-deck: le paquet Royal
        royal-row: la rangée Royale
        owned: la collection
        reserved: la réserve
      holding:
        owned: possède
        reserved: a en réserve
      card-types:
        jewel: {one: Joaillerie, many: Joaillerie}
        royal: {one: Royale, feminine: true}
      fields:
        level: niveau
        bonus: bonus
        prestige: {one: point de prestige, many: points de prestige}
        crowns: {one: couronne, feminine: true}
        colour: {one: couleur, feminine: true}
        cost: coût
      quantities:
        prestige: {one: point de prestige, many: points de prestige}
        colour-prestige: {one: point de prestige, many: points de prestige}
        crowns: {one: couronne, feminine: true}
        bonuses: bonus
        royals: {one: carte Royale, many: cartes Royales, feminine: true}
        reserved-cards: {one: carte réservée, many: cartes réservées, feminine: true}
      counters:
        extra-turns: {one: tour en attente, many: tours en attente}
      victories:
        prestige: le prestige
        crowns: les couronnes
        colour: la couleur
      moves:
        take-line: {name: prendre une ligne, says: "prendre la ligne {cells}"}
        use-privilege: {name: utiliser un Privilège, says: "utiliser un Privilège sur {cells}"}
        replenish: remplir le plateau
        reserve: "réserver {cards} avec l'Or en {cell}"
        buy: {name: acheter, says: "acheter {card} en payant {payment}"}
        pass: passer
        discard: "défausser {tokens}"
        take-token: {name: prendre un jeton, says: "prendre {cells}"}
        steal: "voler {kind}"
        choose-colour: {name: choisir une couleur, says: "choisir le {colour}"}
        choose-royal: {name: choisir une carte Royale, says: "choisir {card}"}
      abilities:
        extra-turn: rejouer
        take-privilege: prendre un Privilège
        take-token: prendre un jeton
        steal: voler un jeton
        wild: couleur au choix
      settings:
        token-limit: limite de jetons
        reserve-limit: limite de réserve
        line-length: longueur de ligne
        prestige-to-win: objectif de prestige
        crowns-to-win: objectif de couronnes
        colour-prestige-to-win: objectif de couleur
        royal-crowns: paliers de couronnes
        starting-privileges: Privilèges de départ

    tokens:
      white: [diamant]
      blue: [saphir]
      green: [émeraude]
      red: [rubis]
      black: [onyx]
      gold: [doré]
      privilege: [parchemin]
    traits:
      gem: [Gemme, pierre]
    places:
      supply: ["(réserve|stock) (commune|commun|générale|des Privilèges|de Privilèges)"]
      board: [plateau de jeu]
      deck-1: ["(paquet|pioche|pile) [de] [niveau] (1|un)"]
      deck-2: ["(paquet|pioche|pile) [de] [niveau] (2|deux)"]
      deck-3: ["(paquet|pioche|pile) [de] [niveau] (3|trois)"]
      royal-deck: ["(paquet|pioche) des [cartes] Royales"]
      royal-row: ["rangée (des|de) [cartes] Royales"]
      owned: [achetée, acquise, collection]
      reserved: [réserve, réservée, réservation]
    holding:
      owned: [a acheté]
    locations:
      supply: [(au-dessus|à côté|près) du plateau, (en|dans la) réserve]
      royal-row: [(sous|en dessous du) plateau]
    quantities:
      prestige: [point, prestige, point de victoire, pt, pt de prestige, score]
      colour-prestige: [point, prestige, pt, pt de prestige]
    blanks:
      colour: [gris, sans couleur]
    nicknames:
      wild: [joker]
    abilities:
      extra-turn: ["[permet de|fait] rejouer", "[donne un|un] tour supplémentaire"]
      take-privilege: ["[permet de] prendre un Privilège", "[donne un] Privilège"]
      take-token: ["[permet de] prendre un jeton", donne un jeton, prise de jeton]
      steal: ["[permet de] voler [un jeton]", "vol [de jeton]"]
    victories:
      prestige: ["points [de prestige]"]
      colour: ["[points|prestige|points de prestige] [dans|en|de] une (seule|même) couleur"]

    moves:
      take-line: ["(prendre|choisir) {cells}"]
      use-privilege:
        - "(utiliser|dépenser|jouer|rendre) {privilege} [(sur|en|pour) {cells}]"
        - "(utiliser|dépenser|jouer|rendre) {privilege} (pour|et) prendre {cells}"
        - "échanger {privilege} contre {cells}"
        - "prendre {cells} (avec|grâce à|en utilisant|en dépensant) {privilege}"
      replenish:
        - "(remplir|recharger|regarnir|réapprovisionner|compléter) [{board}]"
        - "procéder à remplissage [de {board}]"
      reserve:
        - "réserver {cards} [et|en] (avec|prendre) {gold} [(en|de|sur) [case] {cell}]"
        - "réserver {cards} [et|en] (avec|prendre) {cell}"
        - "prendre {gold} [(en|de|sur) [case] {cell}] (et|pour) réserver [{cards}]"
        - "prendre {cell} (et|pour) réserver [{cards}]"
      buy: ["acheter {card}"]
      pass: ["passer {player} tour"]
      discard:
        - "(défausser|remettre|rendre|reposer|jeter) [{tokens} [(dans|à) {bag}]]"
        - "se défausser [de {tokens}]"
      take-token: ["(prendre|choisir) {cells}"]
      steal: ["(voler|dérober) [{kind}] [(à|de|chez) {opponent}]", "prendre {kind} (à|chez) {opponent}"]
      choose-colour:
        - "choisir {colour} [(comme|pour) [sa] couleur] [pour [son|sa] (joker|carte|carte joker)]"
        - "(associer|attribuer|rattacher|lier) [[son|sa] (joker|carte|carte joker)] à {colour}"
        - "(attribuer|donner) {colour}"
        - "copier [bonus] {colour}"
      choose-royal: ["(choisir|prendre) {card}"]
    move-nouns:
      take-line: [prise]
      replenish: [remplissage]
      reserve: [réservation]
      buy: [achat, paiement]
      steal: [vol]
      discard: [défausse]

    refusals:
      line-length: ["ligne [est] trop longue", "[il y a|{player} prend] trop de jetons"]
      line-shape:
        - "[jetons|cases|ils|elles] [être] (pas|non) (alignés|adjacents|contigus|en ligne)"
        - "[ce est] pas une ligne [droite]"
        - "[il y a] un trou"
      not-takeable: ["Or (peut pas être pris|se prend pas)"]
      empty-cell: [case est vide]
      no-privilege: ["{player} a (pas de|plus de|aucun) Privilège", faute de Privilège]
      turn-order: ["{player} a rempli [{board}]", "{board} a été rempli"]
      reserve-needs-gold: ["[il y a] (pas de|plus de|aucun) Or [sur {board}]", "faute de Or [sur {board}]"]
      reserve-limit:
        - "[{player} a atteint] limite de (réserve|réservation)"
        - "[{player}] réserve est pleine"
      not-available: ["{card} est pas disponible"]
      wild-needs-bonus: ["{player} a (pas de|aucun) bonus [à copier]", faute de bonus]
      must-act: ["{player} peut (jouer|agir|remplir [{board}])"]
