format: 1
name: commons
description: A shared row whose cards work for every player.
extends: [base]

places:
  commons: {kind: row, active: true}
cards:
  well: {type: jewel, level: 1, colour: red, bonus: 1, crowns: 1, abilities: [well]}
counters:
  sips: {of: player, says: sip}
abilities:
  well:
    gained:
      welcome: {add: 10, to: me.sips}
    triggers:
      drink: {event: take-line, do: {sip: {add: 1, to: me.sips}}}
actions:
  share: {phase: main, optional: true, do: {give: {move: well, to: commons}}}
  seize: {phase: main, optional: true, do: {take: {move: well, to: me.owned}}}
