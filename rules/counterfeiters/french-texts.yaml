# yaml-language-server: $schema=../../schemas/pack.schema.json
# The pack's own sentences in French, each by the path of its entry.
wordings:
  fr:
    texts:
      description: Les Faussaires, l'extension. Elle ajoute la Verrerie, 17 cartes Faussaire et 8 cartes Royales.
      abilities.forge-white: Deux fois par achat, une Verrerie peut payer deux Gemmes blanches.
      abilities.forge-blue: Deux fois par achat, une Verrerie peut payer deux Gemmes bleues.
      abilities.forge-green: Deux fois par achat, une Verrerie peut payer deux Gemmes vertes.
      abilities.forge-red: Deux fois par achat, une Verrerie peut payer deux Gemmes rouges.
      abilities.forge-black: Deux fois par achat, une Verrerie peut payer deux Gemmes noires.
      abilities.forge-three: Une fois par achat, deux Verreries peuvent payer trois Gemmes d'une même couleur.
      abilities.forge-pearl: Une fois par achat, une Verrerie peut payer une Perle.
      abilities.forge-any: Deux fois par achat, une Verrerie peut payer une Gemme de n'importe quelle couleur.
      abilities.deep-pockets:
        Vos Verreries ne comptent pas dans la limite de jetons, et ne se défaussent pas pour la respecter.
      abilities.double-privilege: Une fois par tour, l'un de vos Privilèges peut prendre deux jetons.
      abilities.double-reserve: Vous pouvez avoir cinq cartes réservées, et en réserver deux avec un seul Or.
      abilities.better-token:
        Quand une carte vous fait prendre un jeton, prenez n'importe lequel sauf un Or, ou deux de sa couleur.
      actions.use-privilege.require.too-many.unless.double-privilege:
        Une fois par tour, ce Faussaire fait prendre deux jetons avec un Privilège.
      actions.reserve.require.too-many.unless.double-reserve: Ce Faussaire fait réserver deux cartes avec un Or.
      questions.take-token.require.card-colour.unless.any-token:
        Ce Faussaire fait prendre n'importe quel jeton sauf un Or.
      questions.take-token.require.too-many.unless.two-tokens:
        Ou bien il en fait prendre deux de la couleur de la carte.
      card-types.counterfeiter.fields.cost: Ce qu'elle coûte avant les bonus.
      card-types.counterfeiter.fields.crowns: Ses couronnes, pour les cartes Royales et la victoire.
      setup.shuffle-counterfeiters: Mélangez les cartes Faussaire.
      setup.deal-counterfeiters: Étalez la rangée Faussaire.
      triggers.refill-counterfeiters: Une carte Faussaire qui quitte la rangée est aussitôt remplacée.
      preferences.spare-glassware: Dépensez ensuite le moins de Verrerie possible.
      phases.powers:
        Utilisez les pouvoirs de vos Faussaires, dans l'ordre voulu. Le tour n'attend que si l'un d'eux peut servir.
      actions.end-turn: N'utilisez plus de pouvoir pendant ce tour.
      abilities.royal-power:
        Une fois par tour, payez une Verrerie, plus une par carte Royale possédée, pour prendre une carte Royale.
      abilities.royal-power.actions.use-royal-power.require.no-royal: Il doit rester une carte Royale dans la rangée.
      abilities.turn-power: Une fois par tour, payez une Verrerie et un Privilège pour rejouer.
      abilities.turn-power.actions.use-turn-power.require.no-privilege: Il faut un Privilège pour payer.
      abilities.turn-power.actions.use-turn-power.require.turn-coming: Vous ne devez pas avoir déjà un tour en attente.
      abilities.steal-power: Une fois par tour, payez une Verrerie et un Privilège pour voler un jeton.
      abilities.steal-power.actions.use-steal-power.require.no-privilege: Il faut un Privilège pour payer.
      abilities.steal-power.actions.use-steal-power.require.nothing-to-steal: L'adversaire doit avoir un jeton à voler.
      abilities.peek-power:
        Une fois par tour, payez deux Verreries pour regarder les trois premières cartes d'un paquet Joaillerie et en réserver une.
      abilities.peek-power.actions.use-peek-power.require.reserve-limit:
        Il faut avoir de la place pour une carte réservée.
      abilities.peek-power.actions.use-peek-power.require.no-deck: Il doit rester une carte dans un paquet Joaillerie.
      questions.hire-royal:
        Choisissez une carte Royale dans la rangée. Elle est remplacée avant que sa capacité s'applique.
      questions.choose-deck: Choisissez le paquet à regarder. Les cartes que vous ne réservez pas iront dessous.
      questions.reserve-peeked: Choisissez, parmi les cartes vues, celle à réserver.
      questions.choose-order: Choisissez dans quel ordre les autres cartes vont sous le paquet.
      abilities.free-reserve: Réservez une carte, sans prendre d'Or.
      abilities.nine-points: Neuf points de prestige d'une même couleur vous suffisent pour gagner.
      abilities.nine-crowns: Neuf couronnes vous suffisent pour gagner.
      abilities.sweep: Prenez jusqu'à quatre jetons identiques, sauf de l'Or, sur n'importe quelles cases.
      abilities.free-counterfeiter: Prenez une carte Faussaire sans la payer.
      abilities.draw-two: Tirez deux jetons du sac.
      abilities.take-gold: Prenez un Or sur le plateau, sans réserver.
      abilities.take-three: Prenez jusqu'à trois jetons, sauf de l'Or, sur n'importe quelles cases.
      questions.reserve-free: Choisissez la carte à réserver, dans la pyramide ou sur le dessus d'un paquet.
      questions.reserve-free.require.reserve-limit: Il faut avoir de la place pour une carte réservée.
      questions.choose-counterfeiter: Choisissez une carte Faussaire de la rangée, ou la première de leur paquet.
      questions.sweep: Choisissez les jetons à prendre.
      questions.sweep.require.one-kind: Les jetons doivent être identiques.
      questions.sweep.require.too-many: Prenez-en quatre au plus.
      questions.take-gold: Choisissez l'Or à prendre.
      questions.take-three: Choisissez les jetons à prendre.
      questions.take-three.require.too-many: Prenez-en trois au plus.
