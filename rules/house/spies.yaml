# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/spies
description: Two jewels that spy. A card that was reserved face up is remembered.
extends: [base]

cards:
  spy-thief: {type: jewel, level: 2, prestige: 1, cost: {black: 3, pearl: 1}, abilities: [filch]}
  spy-scout: {type: jewel, level: 1, colour: black, bonus: 1, cost: {white: 2, red: 2}, abilities: [stake-out]}

card-types.jewel.fields:
  claimant: {type: player, text: Whose mark it bears.}

change:
  places:
    reserved: {remembered: true}

abilities:
  filch:
    text: If you have room, take one of the opponent's reserved cards into your own reserve.
    gained:
      pick: {if: reserved-cards < reserve-limit, ask: filch}
  stake-out:
    text: Mark a pyramid card as yours until your next turn begins.
    gained:
      pick: {ask: mark}

questions:
  filch:
    text: Pick a card that you know by its name, or one that you do not by its back.
    says: filch {card}
    choose:
      card: {blind: opponent.reserved}
    do:
      take: {move: card, to: me.reserved}
  mark:
    text: Pick a card that bears no mark.
    says: mark {card}
    choose:
      card: {one-of: pyramid where it.claimant is nothing}
    do:
      mark: {set: card.claimant, to: me}

actions.buy.require:
  marked: {text: The opponent has marked this card., that: card.claimant != opponent}

actions.reserve.require:
  marked: {text: The opponent has marked this card., each: cards, that: it.claimant != opponent}

triggers:
  marks-lapse:
    text: Your marks lapse as your turn begins.
    event: start-of-turn
    do:
      lift: {for-each: pyramid where it.claimant == me, set: it.claimant, to: nothing}
  mark-stays-behind:
    text: A mark stops only buying and reserving. A card that leaves in another way loses it.
    event: {leaves: pyramid}
    do:
      lift: {set: card.claimant, to: nothing}

wordings:
  fr:
    pack-names: [espions]
    names:
      fields: {claimant: le guetteur}
      moves:
        filch: {name: dérober, says: "dérober {card}"}
        mark: {name: marquer, says: "marquer {card}"}
      abilities:
        filch: larcin
        stake-out: surveillance
    texts:
      description: Deux cartes Joaillerie qui espionnent. On se souvient d'une carte réservée face visible.
      card-types.jewel.fields.claimant: Le joueur dont elle porte la marque.
      abilities.filch: Si vous avez de la place, prenez dans votre réserve l'une des cartes réservées de l'adversaire.
      abilities.stake-out: Marquez une carte de la pyramide jusqu'au début de votre prochain tour.
      questions.filch: Désignez par son nom une carte que vous connaissez, ou par son dos une carte inconnue.
      questions.mark: Choisissez une carte qui ne porte aucune marque.
      actions.buy.require.marked: L'adversaire a marqué cette carte.
      actions.reserve.require.marked: L'adversaire a marqué cette carte.
      triggers.marks-lapse: Vos marques disparaissent au début de votre tour.
      triggers.mark-stays-behind:
        Une marque n'empêche que l'achat et la réservation. Une carte qui part autrement la perd.
