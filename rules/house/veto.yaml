# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/veto
description: Once a game, spend two privileges to cancel a purchase that the opponent declares.
extends: [base]

counters:
  vetoes: {text: The vetoes that you have left., of: player, starts: 1}

card-types.jewel.fields:
  bans: {type: number, text: 1 for the rest of the turn in which its purchase was vetoed.}

triggers:
  offer-veto:
    text: A purchase waits for the opponent, if they could veto it. A reserved card is shown to them.
    event: {declares: buy}
    if: opponent.vetoes > 0 and opponent.privilege >= 2
    do:
      announce: {show: card, to: opponent}
      decide: {who: opponent, ask: [veto, allow], with: {card: card}}

questions:
  veto:
    text: Return two privileges. Nothing is paid and nothing fires, and the buyer chooses another action.
    takes: {card: card}
    do:
      use-up: {add: -1, to: me.vetoes}
      pay: {repeat: 2, move: privilege, from: me, to: supply}
      stop: {cancel: buy}
      ban: {set: card.bans, to: 1}
      lift: {at: end-of-turn, set: card.bans, to: 0}

  allow:
    text: Let the purchase go on.
    takes: {card: card}

actions.buy.require:
  vetoed: {text: A card that was vetoed cannot be bought in the same turn., that: card.bans == 0}

wordings:
  en:
    moves:
      veto: ["veto (it|the purchase)"]
      allow: ["allow (it|the purchase)"]
  fr:
    names:
      counters: {vetoes: {one: veto, many: vetos}}
      fields: {bans: {one: interdiction, feminine: true}}
      moves: {veto: opposer un veto, allow: laisser faire}
    texts:
      description: Une fois par partie, dépensez deux Privilèges pour annuler un achat que l'adversaire annonce.
      counters.vetoes: Les vetos qu'il vous reste.
      card-types.jewel.fields.bans: Vaut 1 jusqu'à la fin du tour où son achat a reçu un veto.
      triggers.offer-veto:
        Un achat attend l'adversaire, s'il peut y opposer son veto. Une carte réservée lui est alors montrée.
      questions.veto:
        Rendez deux Privilèges. Rien n'est payé, rien ne se déclenche, et l'acheteur choisit une autre action.
      questions.allow: Laissez l'achat se faire.
      actions.buy.require.vetoed: Une carte frappée d'un veto ne peut pas être achetée pendant le même tour.
