# yaml-language-server: $schema=../../pack.schema.json
format: 1
name: house/my-rule
description: Keep 8 tokens at most, instead of 10.
extends: [base]

# `duel-dsl rules base` lists everything that can be changed here.
change:
  settings: {token-limit: 8}
