# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/bent-lines
description: A line may also be an L, three cells of a 2×2 square.
extends: [base]

shapes:
  bend: {text: Three cells of a 2×2 square., cells: [a1, a2, b2]}

actions.take-line.require.line-shape.unless:
  bend:
    text: An L of three cells counts as a line.
    that: cells is bend

wordings:
  fr:
    pack-names: [lignes coudées]
    texts:
      description: Une ligne peut aussi former un L, soit trois cases d'un carré de 2×2.
      shapes.bend: Trois cases d'un carré de 2×2.
      actions.take-line.require.line-shape.unless.bend: Un L de trois cases compte comme une ligne.
