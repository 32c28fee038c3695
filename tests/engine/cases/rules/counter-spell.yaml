format: 1
name: counter-spell
description: A replenishment can be blocked, and a block can be blocked.
extends: [base]

triggers:
  blockable:
    event: {declares: replenish}
    do:
      decide: {who: opponent, ask: [block, accept]}
  too-late:
    event: {declares: replenish}
    do:
      toll: {move: red, from: me, to: bag}
  block-blockable:
    event: {declares: block}
    if: opponent.pearl > 0
    do:
      pay: {move: pearl, from: opponent, to: bag}
      stop: {cancel: block}

questions:
  block:
    do:
      stop: {cancel: replenish}
  accept: {}
