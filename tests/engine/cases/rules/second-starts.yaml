format: 1
name: second-starts
description: Whoever was drawn to start does not, and the third turn brings a pearl.
extends: [base]

setup:
  swap-seats: {before: head-start, start: opponent}

phases.start-of-turn.do:
  gift: {if: turn.number == 3, move: privilege, from: supply, to: me}
