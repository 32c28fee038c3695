format: 1
name: first-again
description: The set-up gives the first turn to the player who has it already.
extends: [base]

setup:
  keep: {next-turn: me}
