# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/stall-clock
description: Twenty turns in a row with no purchase end the game.
extends: [base]

counters:
  quiet-turns: {text: The turns in a row with no purchase., of: game}

phases.end-of-turn.do:
  count-quiet:
    text: A turn with no purchase moves the clock on, and a purchase resets it.
    if: made(buy) == 0
    add: 1
    to: game.quiet-turns
    else:
      reset: {set: game.quiet-turns, to: 0}

phases.victory.do:
  stall:
    text: When the clock reaches 20, more prestige wins, then more crowns; else it is a draw.
    if: game.quiet-turns >= 20 and me is not victorious
    do:
      prestige:
        if: me.prestige != opponent.prestige
        win: if me.prestige > opponent.prestige then me else opponent
        by: stall
      crowns:
        if: me.crowns != opponent.crowns
        win: if me.crowns > opponent.crowns then me else opponent
        by: stall
      tie: {end: draw}

victories:
  stall: {text: Be ahead when the clock runs out.}

wordings:
  fr:
    pack-names: [sablier]
    names:
      counters:
        quiet-turns: {one: tour sans achat, many: tours sans achat}
      victories:
        stall: le sablier
    texts:
      description: Vingt tours de suite sans achat mettent fin à la partie.
      counters.quiet-turns: Les tours consécutifs sans achat.
      phases.end-of-turn.do.count-quiet: Un tour sans achat fait avancer le sablier, et un achat le remet à zéro.
      phases.victory.do.stall:
        Quand le sablier atteint 20, le prestige départage, puis les couronnes ; sinon, la partie est nulle.
      victories.stall: Soyez en tête quand le sablier est écoulé.
