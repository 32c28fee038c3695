# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/handicap
description: The player who did not start may keep 12 tokens and wins with 18 prestige.
extends: [base]

modifiers:
  handicap:
    text: Playing second raises your token limit to 12 and lowers your prestige target to 18.
    if: me != starter
    modify:
      token-limit: {at-least: 12}
      prestige-to-win: {at-most: 18}

wordings:
  fr:
    texts:
      description: Le joueur qui n'a pas commencé peut garder 12 jetons et gagne avec 18 points de prestige.
      modifiers.handicap: Jouer en second porte votre limite de jetons à 12 et abaisse votre objectif de prestige à 18.
