# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/gems-first
description: Gold may only stand in for tokens that the buyer lacks.
extends: [base]

refusals:
  gems-first: {text: Spend the tokens that you hold before gold stands in for them.}

change:
  exchanges:
    gold:
      text: A gold stands in for any other token that you lack.
      last-resort: gems-first

wordings:
  fr:
    pack-names: [Gemmes en premier]
    texts:
      description: L'Or ne remplace que les jetons qui manquent à l'acheteur.
      refusals.gems-first: Dépensez les jetons que vous avez avant de les remplacer par de l'Or.
      exchanges.gold: Un Or remplace n'importe quel autre jeton qui vous manque.
