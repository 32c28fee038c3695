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

wordings:
  fr:
    pack-names: [tours égaux]
    names:
      counters:
        last-turn: {one: dernier tour, many: derniers tours}
    texts:
      description:
        Si le joueur qui a commencé remplit le premier une condition de victoire, l'autre joue un dernier tour.
      counters.last-turn: Vaut 1 une fois le dernier tour annoncé.
      phases.victory.do.settle:
        Après le dernier tour, si les deux remplissent une condition, le prestige les départage ; à égalité, la partie est nulle.
      phases.victory.do.call-last-turn: Le joueur qui a commencé ne gagne pas encore, et ne rejoue pas.
