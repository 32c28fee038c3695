# yaml-language-server: $schema=../../schemas/pack.schema.json
actions:
  take-line:
    text: Take up to three takeable tokens that lie next to each other in a line.
    says: take line {cells}
    phase: main
    groups: [mandatory]
    choose:
      cells: {some-of: board where it is not empty, refusal: empty-cell}
    require:
      line-length:
        text: A line has a greatest length.
        that: size(cells) <= line-length
      line-shape:
        text: The cells must be neighbours along one row, column or diagonal.
        that: cells is line
      not-takeable:
        text: A line holds only takeable tokens.
        each: cells
        that: it is takeable
        else: "{it} holds {it.kind}, which cannot be taken in a line."
    do:
      take: {move: cells, to: me, as: taken}

triggers:
  greedy-take:
    text: Three of a kind, or two pearls, give the opponent a privilege.
    event: take-line
    if: most-alike(taken) >= 3 or taken.pearl >= 2
    do:
      penalty: {call: take-privilege, who: opponent}

refusals:
  empty-cell: {text: Every cell named must hold a token.}
