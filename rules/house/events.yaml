# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/events
description: One of six events lies face up and holds for both players. It changes after every sixth turn.
extends: [base]

settings:
  event-length: 6

card-types:
  event: {}

places:
  event-deck: {kind: deck, holds: {type: event}}
  event-row: {kind: row, active: true}

setup:
  shuffle-events: {text: Shuffle the events., shuffle: event-deck}
  first-event: {text: Turn up the first event., move: top(event-deck), to: event-row}

triggers:
  next-event:
    text: After every sixth turn, extra turns included, the event goes under its deck and the next is turned up.
    event: handover
    if: remainder(turn.number, event-length) == 0
    do:
      retire: {move: event-row, under: event-deck}
      turn-up: {move: top(event-deck), to: event-row}

cards:
  event-plenty: {type: event, abilities: [plenty]}
  event-thieves: {type: event, abilities: [thieves]}
  event-divers: {type: event, abilities: [divers]}
  event-highway: {type: event, abilities: [highway]}
  event-market: {type: event, abilities: [market]}
  event-windfall: {type: event, abilities: [windfall]}

abilities:
  plenty:
    text: You may keep two more tokens.
    modify:
      token-limit: {plus: 2}
  thieves:
    text: You may keep two fewer tokens.
    modify:
      token-limit: {minus: 2}
  divers:
    text: Cards cost one pearl less.
    modify:
      price: {minus: 1 pearl}
  highway:
    text: A line may be one token longer.
    modify:
      line-length: {plus: 1}
  market:
    text: After a purchase, draw a token from the bag.
    triggers:
      market-day:
        event: buy
        do:
          change: {draw: 1, from: bag, to: me}
  windfall:
    text: As this event is turned up, each player draws a token from the bag.
    gained:
      gift: {draw: 1, from: bag, to: me}

wordings:
  fr:
    pack-names: [événements]
    names:
      card-types: {event: Événement}
      places: {event-deck: le paquet Événement, event-row: la rangée Événement}
      abilities:
        plenty: abondance
        thieves: brigands
        divers: plongeurs
        highway: grand-route
        market: jour de marché
        windfall: aubaine
      settings:
        event-length: durée des événements
    texts:
      description: Un événement sur six est visible et vaut pour les deux joueurs. Il change tous les six tours.
      setup.shuffle-events: Mélangez les événements.
      setup.first-event: Révélez le premier événement.
      triggers.next-event:
        Tous les six tours, tours supplémentaires compris, l'événement passe sous son paquet et le suivant est révélé.
      abilities.plenty: Vous pouvez garder deux jetons de plus.
      abilities.thieves: Vous pouvez garder deux jetons de moins.
      abilities.divers: Les cartes coûtent une Perle de moins.
      abilities.highway: Une ligne peut compter un jeton de plus.
      abilities.market: Après un achat, tirez un jeton du sac.
      abilities.windfall: Quand cet événement est révélé, chaque joueur tire un jeton du sac.
