# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/big-board
description: A 6×6 board, 6 of each gem, and lines of up to 4.
extends: [base]

change:
  settings: {line-length: 4}
  tokens:
    white: {count: 6}
    blue: {count: 6}
    green: {count: 6}
    red: {count: 6}
    black: {count: 6}
  places:
    board:
      columns: 6
      rows: 6
      fill-order: [c3, c4, d4, d3, d2, c2, b2, b3, b4, b5, c5, d5, e5, e4, e3, e2, e1, d1,
                   c1, b1, a1, a2, a3, a4, a5, a6, b6, c6, d6, e6, f6, f5, f4, f3, f2, f1]

wordings:
  fr:
    pack-names: [grand plateau]
    texts:
      description: Un plateau de 6×6, 6 Gemmes de chaque couleur, et des lignes de 4 au plus.
