format: 1
name: stashing
description: Each player has a stash, which outlasts the game, and a tally that stops at 2.
extends: [base]

places:
  stash: {kind: pile, per-player: true, says: has stashed, seen-by: owner}

counters:
  tally: {of: player, between: [0, 2]}

actions:
  stash:
    says: stash {kind}
    phase: main
    choose:
      kind: {one-of: "gem where me.tokens[it] > 0"}
    do:
      hide: {move: kind, from: me, to: me.stash}
      count: {add: 2, to: me.tally}
  resign:
    phase: main
    do:
      lose: {win: others}
  start-over:
    phase: main
    do:
      again: {start-again: me, keep: [stash, owned]}
      never: {call: take-privilege}

triggers:
  hoarder-wins:
    event: game-end
    if: size(me.stash) > 1
    do:
      overrule: {win: me}
