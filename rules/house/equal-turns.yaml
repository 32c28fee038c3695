# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/equal-turns
description: If the player who started meets a victory condition first, the other plays one last turn.
extends: [base]

counters:
  last-turn: {text: 1 once the last turn has been called., of: game}

phases.victory.do:
  settle:
    text: After the last turn, if both meet a condition, more prestige wins and a tie is a draw.
    before: win
    if: game.last-turn > 0
    do:
      unanswered: {if: me is not victorious, win: opponent}
      ahead: {if: me.prestige > opponent.prestige, win: me}
      behind: {if: me.prestige < opponent.prestige, win: opponent}
      tie: {end: draw}
  call-last-turn:
    text: The player who started does not win yet, and plays no extra turn.
    before: win
    if: me == starter and me is victorious
    do:
      call: {set: game.last-turn, to: 1}
      forfeit: {set: me.extra-turns, to: 0}

change:
  phases.victory.do:
    win: {if: me is victorious and me != starter}
