# yaml-language-server: $schema=../../schemas/pack.schema.json
cards:
  forger-white: {type: counterfeiter, cost: {glassware: 1, white: 2}, abilities: [forge-white]}
  forger-blue: {type: counterfeiter, cost: {glassware: 1, blue: 2}, abilities: [forge-blue]}
  forger-green: {type: counterfeiter, cost: {glassware: 1, green: 2}, abilities: [forge-green]}
  forger-red: {type: counterfeiter, cost: {glassware: 1, red: 2}, abilities: [forge-red]}
  forger-black: {type: counterfeiter, cost: {glassware: 1, black: 2}, abilities: [forge-black]}
  forger-triple: {type: counterfeiter, cost: {glassware: 2, pearl: 1}, abilities: [forge-three]}
  forger-pearl: {type: counterfeiter, cost: {glassware: 1, pearl: 1}, abilities: [forge-pearl]}
  forger-any: {type: counterfeiter, cost: {glassware: 1, blue: 1, black: 1}, abilities: [forge-any]}
  forger-royal: {type: counterfeiter, cost: {glassware: 3, gold: 1}, abilities: [royal-power]}
  forger-turn: {type: counterfeiter, cost: {glassware: 2, red: 1, black: 1}, abilities: [turn-power]}
  forger-steal: {type: counterfeiter, cost: {glassware: 2, pearl: 1}, abilities: [steal-power]}
  forger-pockets: {type: counterfeiter, cost: {glassware: 2, white: 1, pearl: 1}, abilities: [deep-pockets]}
  forger-privilege: {type: counterfeiter, cost: {glassware: 2, blue: 1, green: 1}, abilities: [double-privilege]}
  forger-crowns: {type: counterfeiter, cost: {glassware: 2, gold: 1}, crowns: 2}
  forger-reserve: {type: counterfeiter, cost: {glassware: 1, green: 1, pearl: 1}, abilities: [double-reserve]}
  forger-token: {type: counterfeiter, cost: {glassware: 1, white: 1, red: 1}, abilities: [better-token]}
  forger-peek: {type: counterfeiter, cost: {glassware: 2}, abilities: [peek-power]}
