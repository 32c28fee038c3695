# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: base
description: Splendor Duel, the base game.

settings:
  token-limit: 10
  reserve-limit: 3
  line-length: 3
  prestige-to-win: 20
  crowns-to-win: 10
  colour-prestige-to-win: 10
  royal-crowns: [3, 6]
  starting-privileges: 1
