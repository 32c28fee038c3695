# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/favours
description: Four jewels cost a privilege, or a jewel that you own, as well as tokens. Gold stands in for neither.
extends: [base]

cards:
  favour-ring: {type: jewel, level: 1, colour: red, bonus: 1, prestige: 1, cost: {white: 2, privilege: 1}}
  favour-seal: {type: jewel, level: 2, colour: blue, bonus: 1, crowns: 2, cost: {green: 3, privilege: 2}}
  favour-brooch: {type: jewel, level: 2, colour: green, bonus: 2, prestige: 2, cost: {black: 3}, trade-ins: 1}
  favour-sceptre: {type: jewel, level: 3, prestige: 6, cost: {red: 4, privilege: 1}, trade-ins: 2}

card-types.jewel.fields:
  trade-ins: {type: number, text: How many of your jewels it costs. Their bonuses still count for this purchase.}

actions.buy.require:
  nothing-to-give-up:
    text: You must own the jewels that the card costs.
    that: size(spare-jewels) >= card.trade-ins

actions.buy.do:
  trade-in: {before: gain, repeat: card.trade-ins, ask: give-up}

questions:
  give-up:
    text: Choose a jewel to give up. It leaves the game.
    says: give up {card}
    choose:
      card: {one-of: spare-jewels}
    do:
      leave: {move: card, to: given-up}

quantities:
  spare-jewels:
    text: The jewels that you can give up. One with a crown is kept, so that no royal is earned twice.
    is: me.owned where it is jewel and it.crowns == 0

places:
  given-up: {kind: row, says: pawnshop}

wordings:
  en:
    moves:
      give-up: ["(trade in|pawn) {card}"]
  fr:
    pack-names: [Les Faveurs]
    names:
      places:
        given-up: le mont-de-piété
      fields:
        trade-ins: {one: reprise, feminine: true}
      moves:
        give-up: "céder {card}"
    moves:
      give-up: ["(abandonner|sacrifier) {card}"]
    texts:
      description:
        Quatre cartes Joaillerie coûtent, en plus des jetons, un Privilège ou l'une de vos cartes. L'Or ne remplace ni l'un ni l'autre.
      card-types.jewel.fields.trade-ins:
        Combien de vos cartes Joaillerie elle coûte. Leurs bonus comptent encore pour cet achat.
      actions.buy.require.nothing-to-give-up: Vous devez posséder les cartes Joaillerie que coûte cette carte.
      questions.give-up: Choisissez la carte Joaillerie à céder. Elle quitte la partie.
      quantities.spare-jewels:
        Les cartes Joaillerie que vous pouvez céder. Celles à couronne restent, pour ne pas gagner deux fois une carte Royale.
