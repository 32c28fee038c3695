# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: splendor
description: The original Splendor, for 2 to 4 players.

players: [2, 3, 4]

settings:
  token-limit: 10
  reserve-limit: 3
  prestige-to-win: 15
