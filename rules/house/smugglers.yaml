# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/smugglers
description: A small expansion with amber, an action that swaps two tokens, and six smugglers to buy.
extends: [base]

tokens:
  amber: {count: 3, traits: [takeable], tint: "#e07b1a", letter: Am}

actions:
  swap:
    text: Put an amber in the bag to swap two tokens on the board.
    says: swap {cells} with {cells}
    phase: main
    optional: true
    choose:
      cells: {some-of: board where it is not empty, refusal: empty-cell}
    require:
      no-amber: {text: Swapping costs an amber., that: me.amber > 0}
      two-cells: {text: A swap is of two tokens., that: size(cells) == 2}
    do:
      pay: {move: amber, from: me, to: bag}
      swap: {swap: cells}

card-types:
  smuggler:
    fields:
      cost: {type: tokens, text: What it costs before bonuses.}
      prestige: {type: number, text: Its points toward victory.}
      crowns: {type: number, text: "Its crowns, toward royals and victory."}
      crates: {type: number, text: The crates piled on it so far.}

places:
  smuggler-deck: {kind: deck, holds: {type: smuggler}}
  smuggler-row: {kind: row, shows: {smuggler-deck: 2}}

setup:
  shuffle-smugglers: {text: Shuffle the smugglers., shuffle: smuggler-deck}
  deal-smugglers: {text: Deal the smuggler row., deal: smuggler-row}

actions.buy.choose.card.also:
  smugglers: smuggler-row

triggers:
  refill-smugglers:
    text: A smuggler that leaves the row is replaced at once.
    event: {leaves: smuggler-row}
    do:
      replace: {move: top(smuggler-deck), to: smuggler-row}

cards:
  smuggler-cutpurse: {type: smuggler, cost: {amber: 1, black: 2}, abilities: [cutpurse]}
  smuggler-lookout: {type: smuggler, cost: {amber: 1, blue: 2}, abilities: [lookout]}
  smuggler-docker: {type: smuggler, cost: {amber: 1, green: 2}, abilities: [docker]}
  smuggler-fence: {type: smuggler, cost: {amber: 1, white: 2}, abilities: [fence]}
  smuggler-mule: {type: smuggler, cost: {amber: 1, red: 2}, abilities: [mule]}
  smuggler-captain: {type: smuggler, cost: {amber: 2, pearl: 1}, prestige: 2, crowns: 1}

abilities:
  cutpurse:
    text: When you steal, take two tokens of the kind instead of one.
    replacements:
      cutpurse:
        of: steal
        do:
          take: {move: 2 * kind, from: opponent, to: me}

  lookout:
    text: When the opponent reserves, draw a token from the bag.
    triggers:
      lookout:
        event: reserve
        by: opponent
        do:
          draw: {draw: 1, from: bag, to: me}

  docker:
    text: Each of your swaps puts a crate on this card, and every second crate makes it worth 1 more prestige.
    triggers:
      docker:
        event: swap
        do:
          load: {add: 1, to: this.crates}
          value: {set: this.prestige, to: this.crates / 2}

  fence:
    text: Once in a purchase, an amber may pay a pearl.
    exchanges:
      fence: {spend: 1 amber, covers: 1, of: pearl, uses: 1, in: [buy]}

  mule:
    text: You may keep two more tokens.
    modify:
      token-limit: {plus: 2}

wordings:
  fr:
    pack-names: [Les Contrebandiers]
    names:
      tokens:
        amber: Ambre
      moves:
        swap: {name: échanger, says: "échanger {cells} avec {cells}"}
      card-types:
        smuggler: {one: Contrebandier, many: Contrebandier}
      fields:
        crates: {one: caisse, feminine: true}
      places:
        smuggler-deck: le paquet Contrebandier
        smuggler-row: la rangée Contrebandier
      abilities:
        cutpurse: coupe-bourse
        lookout: vigie
        docker: débardeur
        fence: receleur
        mule: passeur
    texts:
      description:
        Une petite extension, avec de l'Ambre, une action qui échange deux jetons, et six Contrebandiers à acheter.
      actions.swap: Mettez un Ambre dans le sac pour échanger deux jetons du plateau.
      actions.swap.require.no-amber: Un échange coûte un Ambre.
      actions.swap.require.two-cells: Un échange porte sur deux jetons.
      card-types.smuggler.fields.cost: Ce qu'elle coûte avant les bonus.
      card-types.smuggler.fields.prestige: Ses points pour la victoire.
      card-types.smuggler.fields.crowns: Ses couronnes, pour les cartes Royales et la victoire.
      card-types.smuggler.fields.crates: Les caisses empilées sur elle jusqu'ici.
      setup.shuffle-smugglers: Mélangez les Contrebandiers.
      setup.deal-smugglers: Étalez la rangée Contrebandier.
      triggers.refill-smugglers: Un Contrebandier qui quitte la rangée est aussitôt remplacé.
      abilities.cutpurse: Quand vous volez, prenez deux jetons de la même sorte au lieu d'un.
      abilities.lookout: Quand l'adversaire réserve, tirez un jeton du sac.
      abilities.docker:
        Chacun de vos échanges pose une caisse sur cette carte, qui vaut 1 point de prestige de plus toutes les deux caisses.
      abilities.fence: Une fois par achat, un Ambre peut payer une Perle.
      abilities.mule: Vous pouvez garder deux jetons de plus.
