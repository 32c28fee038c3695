format: 1
name: hands
description: Each player is dealt a royal of their own, and scenarios can say 'carries'.
extends: [base]

words:
  has: [carries]
places:
  court: {kind: row, per-player: true, says: hosts, shows: {royal-deck: 1}, starts-full: true}
change:
  places:
    royal-row: {shows: {royal-deck: 2}}
quantities:
  guests: {says: guest, is: size(me.court)}
setup:
  deal-mine: {deal: me.court}
  deal-theirs: {deal: opponent.court}
