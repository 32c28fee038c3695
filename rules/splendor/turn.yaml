# yaml-language-server: $schema=../../schemas/pack.schema.json
phases:
  main:
    text: Take gems, reserve a card or buy one.

  token-limit:
    text: Return tokens to the bank until you are within the limit.
    do:
      discard: {ask: discard}

  visit:
    text: One noble whose needs your bonuses meet visits you.
    do:
      receive: {ask: receive}

  end-of-turn:
    text: The game ends with the round in which someone reaches the target, or once everyone has passed.
    do:
      count-passes:
        if: made(pass) > 0
        add: 1
        to: game.passes
        else:
          reset: {set: game.passes, to: 0}
      score:
        if: game.passes >= players or (next-player == starter and any(everyone, it is victorious))
        win: everyone where it.in-the-lead
        by: prestige

questions:
  discard:
    text: Choose the tokens to return, all at once.
    says: discard {tokens}
    choose:
      tokens: {tokens-from: me.tokens}
    require:
      whole-excess:
        text: Return as many tokens as you have over the limit.
        that: size(tokens) == size(me.tokens) - token-limit
    do:
      return: {move: tokens, from: me, to: bank}

  receive:
    text: Choose the noble who visits you. It is free, and is not replaced.
    says: receive {noble}
    choose:
      noble: {one-of: court}
    require:
      needs-unmet:
        text: Your bonuses must meet all that the noble needs. Tokens do not count.
        that: me.bonuses >= noble.needs
    do:
      gain: {move: noble, to: me.owned}

counters:
  passes: {text: How many turns in succession have been passes., of: game, says: pass}

quantities:
  bought-cards:
    text: How many cards you have bought. Nobles and reserved cards do not count.
    is: count(me.owned, it is development)
  beaten-by:
    text: Whether that player has more prestige than you, or as much from fewer cards.
    takes: {rival: player}
    is: rival.prestige > me.prestige or (rival.prestige == me.prestige and rival.bought-cards < me.bought-cards)
  in-the-lead:
    text: Whether nobody beats you. Players who are level share the win.
    is: not any(others, beaten-by(it))

victories:
  prestige:
    text: Reach the target in prestige to make this round the last, and lead when it ends.
    score: me.prestige
    target: prestige-to-win
