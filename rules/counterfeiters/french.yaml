# yaml-language-server: $schema=../../schemas/pack.schema.json
wordings:
  fr:
    pack-names: [Les Faussaires, Faussaires]
    names:
      tokens:
        glassware: {one: Verrerie, feminine: true}
      card-types:
        counterfeiter: Faussaire
      places:
        counterfeiter-deck: le paquet Faussaire
        counterfeiter-row: la rangée Faussaire
        peeked: les cartes regardées
      holding:
        peeked: regarde
      moves:
        end-turn: terminer le tour
        use-royal-power: {name: utiliser un pouvoir, says: "utiliser {this} en payant {payment}"}
        use-turn-power: {name: utiliser un pouvoir, says: "utiliser {this} en payant {payment}"}
        use-steal-power: {name: utiliser un pouvoir, says: "utiliser {this} en payant {payment}"}
        use-peek-power: {name: utiliser un pouvoir, says: "utiliser {this} en payant {payment}"}
        hire-royal: {name: choisir une carte Royale, says: "choisir {card}"}
        choose-deck: {name: choisir un paquet, says: "choisir {deck}"}
        reserve-peeked: "réserver {card}"
        choose-order: {name: choisir un ordre, says: "choisir {cards}"}
        reserve-free: "réserver {card}"
        choose-counterfeiter: {name: choisir une carte Faussaire, says: "choisir {card}"}
        sweep: {name: prendre un jeton, says: "prendre {cells}"}
        take-gold: {name: prendre un jeton, says: "prendre {cell}"}
        take-three: {name: prendre un jeton, says: "prendre {cells}"}
      abilities:
        forge-white: contrefaçon blanche
        forge-blue: contrefaçon bleue
        forge-green: contrefaçon verte
        forge-red: contrefaçon rouge
        forge-black: contrefaçon noire
        forge-three: contrefaçon triple
        forge-pearl: contrefaçon de Perle
        forge-any: contrefaçon au choix
        deep-pockets: poches profondes
        double-privilege: Privilège doublé
        double-reserve: réservation doublée
        better-token: prise améliorée
        royal-power: pouvoir royal
        turn-power: pouvoir de rejouer
        steal-power: pouvoir de voler
        peek-power: pouvoir de regarder
        free-reserve: réservation offerte
        nine-points: victoire à neuf points
        nine-crowns: victoire à neuf couronnes
        sweep: rafle
        free-counterfeiter: Faussaire offert
        draw-two: tirage dans le sac
        take-gold: prendre un Or
        take-three: prendre trois jetons
      settings:
        gold-replaces-glassware: Or pour Verrerie

    tokens:
      glassware: [verre]
    places:
      counterfeiter-row: ["rangée (des|de) [cartes] Faussaires"]
      counterfeiter-deck: ["(paquet|pioche) (des|de) [cartes] Faussaires"]
    moves:
      end-turn: ["(terminer|finir) {player} tour", "mettre fin à {player} tour"]
      hire-royal: ["(choisir|prendre) {card}"]
      choose-counterfeiter: ["(choisir|prendre) {card}"]
      sweep: ["(prendre|choisir) {cells}"]
      take-gold: ["(prendre|choisir) {cell}"]
      take-three: ["(prendre|choisir) {cells}"]
