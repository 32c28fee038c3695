# yaml-language-server: $schema=../../schemas/pack.schema.json
# The pack's own sentences in French, each by the path of its entry.
wordings:
  fr:
    texts:
      description: Le Splendor d'origine, de 2 à 4 joueurs.
      actions.take: Prenez trois Gemmes de couleurs différentes.
      actions.take.require.three-colours: Prenez trois couleurs ou, si la banque en a moins, une Gemme de chacune.
      actions.take-two: Prenez deux Gemmes d'une même couleur.
      actions.take-two.require.fewer-than-four: La banque doit en avoir au moins quatre de cette couleur.
      actions.reserve: Mettez de côté une carte du marché ou la première d'un paquet, et prenez un Or s'il en reste.
      actions.reserve.require.reserve-limit: Le nombre de vos cartes réservées est limité.
      actions.buy: Payez à la banque une carte du marché ou une carte que vous avez réservée, et ajoutez-la aux vôtres.
      actions.pass: Si aucune action ne vous est possible, laissez le tour se terminer.
      actions.pass.require.must-act: Vous ne pouvez passer que si vous ne pouvez rien faire d'autre.
      quantities.colours-left: Les couleurs dont la banque a encore une Gemme.
      quantities.reserved-cards: Le nombre de cartes que vous avez réservées.
      quantities.price: Ce qu'une carte vous coûte.
      modifiers.bonuses: Chaque bonus réduit de un le prix dans sa couleur, sans descendre sous zéro.
      exchanges.gold: Un Or remplace n'importe quelle Gemme, même une Gemme que vous avez.
      preferences.spare-gold: Si le paiement n'est pas précisé, dépensez le moins d'Or possible.
      triggers.refill-market: Une carte qui quitte le marché est remplacée par une carte de son paquet.
      refusals.not-in-bank: On ne peut prendre que des Gemmes que la banque a encore, et jamais d'Or.
      refusals.not-available: La carte doit se trouver là où ce coup peut la prendre.
      traits.gem: L'une des cinq couleurs des cartes.
      card-types.development.fields.level: Le paquet auquel elle appartient.
      card-types.development.fields.colour: La couleur de son bonus.
      card-types.development.fields.bonus: La réduction qu'elle donne ensuite dans sa couleur.
      card-types.development.fields.prestige: Ses points pour la victoire.
      card-types.development.fields.cost: Ce qu'elle coûte avant les bonus.
      card-types.noble.fields.prestige: Ses points pour la victoire.
      card-types.noble.fields.needs: Les bonus qui valent sa visite.
      quantities.prestige: Le prestige de vos cartes et de vos nobles.
      quantities.bonuses: Les bonus de vos cartes de chaque couleur.
      setup.shuffle-cards: Mélangez chaque niveau.
      setup.deal-market: Révélez quatre cartes de chaque niveau.
      setup.shuffle-nobles: Mélangez les nobles.
      setup.deal-court: Révélez un noble de plus qu'il n'y a de joueurs.
      phases.main: Prenez des Gemmes, réservez une carte ou achetez-en une.
      phases.token-limit: Rendez des jetons à la banque jusqu'à respecter la limite.
      phases.visit: Un noble que vos bonus satisfont vous rend visite.
      phases.end-of-turn:
        La partie s'achève avec le tour de table où quelqu'un atteint l'objectif, ou quand tout le monde a passé.
      questions.discard: Choisissez les jetons à rendre, tous en une fois.
      questions.discard.require.whole-excess: Rendez autant de jetons que vous en avez en trop.
      questions.receive: Choisissez le noble qui vous rend visite. Il est gratuit, et n'est pas remplacé.
      questions.receive.require.needs-unmet:
        Vos bonus doivent couvrir tout ce qu'exige le noble. Les jetons ne comptent pas.
      counters.passes: Le nombre de tours passés d'affilée.
      quantities.bought-cards: Le nombre de cartes que vous avez achetées, sans les nobles ni les cartes réservées.
      quantities.beaten-by: Vrai si ce joueur a plus de prestige que vous, ou autant avec moins de cartes.
      quantities.in-the-lead: Vrai si personne ne vous devance. Les ex æquo se partagent la victoire.
      victories.prestige:
        Atteignez l'objectif de prestige pour que ce tour de table soit le dernier, et soyez en tête à sa fin.
