format: 1
name: pledges
description: Both pledge a token at the same time.
extends: [base]

actions:
  call-pledges:
    phase: main
    do:
      pledge: {ask: pledge, together: "[me, opponent]"}
      reward: {if: bag.red == 4, call: take-privilege}

questions:
  pledge:
    says: pledge {kind}
    choose:
      kind: {one-of: "gem where me.tokens[it] > 0"}
    do:
      pay: {move: kind, from: me, to: bag}
