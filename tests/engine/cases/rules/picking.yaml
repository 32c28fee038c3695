format: 1
name: picking
description: Actions that each pick one member of a list.
extends: [base]

actions:
  seize:
    phase: main
    do:
      dearest: {move: "highest(pyramid, [it.prestige, it.crowns])", to: me.owned, quietly: true}
  skim:
    phase: main
    do:
      cheapest: {move: "lowest(pyramid, size(price(it)))", to: me.reserved}
  nibble:
    phase: main
    do:
      corner: {move: first(board where it is not empty), to: me}
  pluck:
    phase: main
    do:
      far: {move: "highest(board where it is not empty, it.column)", to: me}
  reward:
    phase: main
    do:
      poorest: {call: take-privilege, who: "lowest([me, opponent], size(it.tokens))"}
  cash:
    says: cash {number}
    phase: main
    choose:
      number: {one-of: 1..me.red}
    do:
      pay: {move: number * red, from: me, to: bag}
