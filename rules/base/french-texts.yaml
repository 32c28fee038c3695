# yaml-language-server: $schema=../../schemas/pack.schema.json
# The pack's own sentences in French, each by the path of its entry.
wordings:
  fr:
    texts:
      description: Splendor Duel, le jeu de base.
      abilities.extra-turn: Jouez un nouveau tour complet après celui-ci.
      abilities.take-privilege: Prenez un Privilège.
      abilities.take-token: Prenez sur le plateau un jeton de la couleur de cette carte.
      abilities.steal: Prenez à l'adversaire un jeton autre qu'un Or.
      abilities.wild: Cette carte prend, pour de bon, une couleur dans laquelle vous avez un bonus.
      questions.take-token: Choisissez le jeton à prendre sur le plateau.
      questions.take-token.require.too-many: Prenez un seul jeton.
      questions.take-token.require.card-colour: Le jeton doit être de la couleur de la carte.
      questions.steal: Choisissez le jeton à prendre à l'adversaire.
      questions.choose-colour: Choisissez la couleur d'une carte joker.
      traits.gem: L'une des cinq couleurs des cartes.
      traits.takeable: Peut s'obtenir par une ligne, un Privilège ou un vol.
      card-types.jewel.fields.level: Le paquet auquel elle appartient.
      card-types.jewel.fields.colour:
        La couleur de son bonus et de son prestige. Les cartes grises et joker n'en ont pas.
      card-types.jewel.fields.bonus: La réduction qu'elle donne ensuite dans sa couleur.
      card-types.jewel.fields.prestige: Ses points pour la victoire.
      card-types.jewel.fields.crowns: Ses couronnes, pour les cartes Royales et la victoire.
      card-types.jewel.fields.cost: Ce qu'elle coûte avant les bonus.
      card-types.royal.fields.prestige: Ses points pour la victoire.
      card-types.royal.fields.crowns:
        Ses couronnes, pour les cartes Royales et la victoire. Celles de la boîte n'en ont pas.
      quantities.prestige: Le prestige de toutes les cartes que vous possédez.
      quantities.colour-prestige: Le prestige de vos cartes de chaque couleur.
      quantities.crowns: Les couronnes de toutes les cartes que vous possédez.
      quantities.bonuses: Les bonus de vos cartes de chaque couleur.
      actions.buy: Payez une carte de la pyramide ou une carte que vous avez réservée, et ajoutez-la aux vôtres.
      actions.buy.require.wild-needs-bonus: Il faut un bonus à copier pour acheter une carte joker.
      quantities.price: Ce qu'une carte vous coûte.
      modifiers.bonuses: Chaque bonus réduit de un le prix dans sa couleur, sans descendre sous zéro.
      exchanges.gold: Un Or remplace n'importe quel jeton, même un jeton que vous avez.
      preferences.spare-gold: Si le paiement n'est pas précisé, dépensez le moins d'Or possible.
      preferences.fewest-tokens: Dépensez ensuite le moins de jetons possible.
      triggers.refill-pyramid: Une carte qui quitte la pyramide est remplacée par une carte de son paquet.
      actions.use-privilege: Rendez un Privilège pour prendre un jeton sur n'importe quelle case.
      actions.use-privilege.require.no-privilege: Il faut avoir un Privilège pour en utiliser un.
      actions.use-privilege.require.turn-order: Les Privilèges s'utilisent avant de remplir le plateau, jamais après.
      actions.use-privilege.require.too-many: Un Privilège permet de prendre un seul jeton.
      actions.use-privilege.require.not-takeable: Un Privilège ne permet pas de prendre n'importe quel jeton.
      actions.use-privilege.require.not-takeable.else:
        La case {it} contient un jeton {it.kind}, qu'un Privilège ne permet pas de prendre.
      actions.replenish: Remplissez les cases vides du plateau avec les jetons du sac.
      actions.replenish.require.turn-order: On ne remplit le plateau qu'une fois par tour.
      actions.replenish.require.bag-empty: Le sac doit contenir au moins un jeton.
      actions.replenish.require.board-full: Le plateau doit avoir une case vide.
      triggers.replenish-privilege: Remplir le plateau donne un Privilège à l'adversaire.
      procedures.take-privilege: Prenez un Privilège dans le stock ou, s'il est vide, chez l'autre joueur.
      actions.reserve:
        Prenez un Or sur le plateau, et mettez de côté une carte de la pyramide ou la première d'un paquet.
      actions.reserve.require.too-many: Un Or permet de réserver une seule carte.
      actions.reserve.require.reserve-limit: Le nombre de vos cartes réservées est limité.
      quantities.reserved-cards: Le nombre de cartes que vous avez réservées.
      refusals.reserve-needs-gold: Pour réserver, il faut prendre un Or sur le plateau.
      refusals.not-available: La carte doit se trouver là où ce coup peut la prendre.
      triggers.earn-royal: Votre troisième couronne vous vaut une carte Royale, et votre sixième aussi.
      questions.choose-royal: Choisissez une carte Royale dans la rangée. Elle n'est pas remplacée.
      quantities.royals: Le nombre de cartes Royales que vous possédez.
      setup.shuffle-jewels: Mélangez les trois paquets de cartes Joaillerie.
      setup.deal-pyramid: Formez la pyramide.
      setup.shuffle-royals: Mélangez les cartes Royales.
      setup.deal-royals: Étalez la rangée Royale.
      setup.fill-board: Remplissez le plateau avec les jetons du sac.
      setup.head-start: Le joueur qui ne commence pas prend un Privilège.
      actions.take-line: Prenez jusqu'à trois jetons voisins et alignés, sans Or.
      actions.take-line.require.line-length: La longueur d'une ligne est limitée.
      actions.take-line.require.line-shape: Les cases doivent se suivre sur une même ligne, colonne ou diagonale.
      actions.take-line.require.not-takeable: Tous les jetons d'une ligne doivent pouvoir se prendre.
      actions.take-line.require.not-takeable.else:
        La case {it} contient un jeton {it.kind}, qui ne se prend pas dans une ligne.
      triggers.greedy-take: Trois jetons identiques, ou deux Perles, donnent un Privilège à l'adversaire.
      refusals.empty-cell: Chaque case nommée doit contenir un jeton.
      phases.start-of-turn: Le tour commence.
      phases.main: Faites vos actions facultatives, puis une action obligatoire.
      phases.token-limit: Remettez des jetons dans le sac jusqu'à respecter la limite.
      phases.end-of-turn: Le tour se termine.
      phases.victory: Si vous remplissez une condition de victoire à la fin de votre tour, vous gagnez.
      phases.handover: L'adversaire joue ensuite, sauf si vous devez rejouer.
      actions.pass: Si vous ne pouvez ni agir ni remplir le plateau, laissez le tour se terminer.
      actions.pass.require.must-act: Vous ne pouvez passer que s'il vous est impossible d'agir et de remplir le plateau.
      quantities.counted-tokens:
        Les jetons qui comptent dans votre limite, et que vous pouvez défausser pour la respecter.
      questions.discard: Choisissez les jetons à remettre dans le sac, tous en une fois.
      questions.discard.require.whole-excess: Défaussez autant de jetons que vous en avez en trop.
      counters.extra-turns: Les tours supplémentaires qui vous attendent.
      procedures.extra-turn:
        Vous jouerez un tour complet après celui-ci. En gagner plusieurs dans un tour n'en donne qu'un.
      victories.prestige: Atteignez l'objectif de prestige, avec toutes vos cartes.
      victories.crowns: Atteignez l'objectif de couronnes.
      victories.colour: Atteignez l'objectif de prestige avec les cartes d'une seule couleur.
