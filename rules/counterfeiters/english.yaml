# yaml-language-server: $schema=../../schemas/pack.schema.json
wordings:
  en:
    pack-names: [The Counterfeiters]
    tokens:
      glassware: [glass]
    card-types:
      counterfeiter: [forger]
    places:
      counterfeiter-row: [row of counterfeiters, forger row]
      counterfeiter-deck: [deck of counterfeiters, forger deck]
    moves:
      end-turn: ["(end|finish) [{player}] turn", "(decline|skip) [to use] powers"]
      hire-royal: ["(choose|take|claim|hire) {card}"]
      choose-counterfeiter: ["(choose|take|claim) {card}"]
      choose-deck: ["(look at|look into|peek at|peek into) {deck}"]
      sweep: ["(take|choose|pick up) {cells}"]
      take-gold: ["(take|choose|pick up) {cell}"]
      take-three: ["(take|choose|pick up) {cells}"]
    refusals:
      nothing-to-steal: ["[there is|{opponent} has] nothing to steal"]
