# yaml-language-server: $schema=../../schemas/pack.schema.json
phases:
  start-of-turn:
    text: The turn begins.

  main:
    text: Make any optional actions, then one mandatory action.

  token-limit:
    text: Put tokens back in the bag until you are within the limit.
    do:
      discard: {if: size(counted-tokens) > token-limit, ask: discard}

  end-of-turn:
    text: The turn ends.

  victory:
    text: If you meet a victory condition as your turn ends, you win.
    do:
      win: {if: me is victorious, win: me}

  handover:
    text: The opponent plays next, unless you have an extra turn coming.
    do:
      play-again:
        if: me.extra-turns > 0
        do:
          spend: {add: -1, to: me.extra-turns}
          stay: {next-turn: me}

actions:
  pass:
    text: With no action open to you and no way to replenish, let the turn end.
    phase: main
    require:
      must-act:
        text: You may pass only when you can neither act nor replenish.
        that: not can(mandatory) and not can(replenish)

quantities:
  counted-tokens:
    text: The tokens that count toward your limit, and can be discarded to meet it.
    is: me.tokens

questions:
  discard:
    text: Choose the tokens to put back, all at once.
    says: discard {tokens}
    choose:
      tokens: {tokens-from: counted-tokens}
    require:
      whole-excess:
        text: Discard as many tokens as you have over the limit.
        that: size(tokens) == size(counted-tokens) - token-limit
    do:
      return: {move: tokens, from: me, to: bag}

counters:
  extra-turns: {text: The extra turns that you have coming., of: player}

procedures:
  extra-turn:
    text: You will play a whole turn after this one. Several won in one turn count as one.
    do:
      earn: {set: me.extra-turns, to: 1}

victories:
  prestige:
    text: Reach the target in prestige, over all your cards.
    score: me.prestige
    target: prestige-to-win
  crowns:
    text: Reach the target in crowns.
    score: me.crowns
    target: crowns-to-win
  colour:
    text: Reach the target in prestige on cards of one colour.
    score: most-alike(me.colour-prestige)
    target: colour-prestige-to-win
