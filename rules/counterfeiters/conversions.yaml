# yaml-language-server: $schema=../../schemas/pack.schema.json
# A card's exchanges apply before those open to everyone, so gold can stand in for the glassware that these spend.
abilities:
  forge-white:
    text: Twice in a purchase, a glassware may pay two white.
    exchanges:
      forge-white: {spend: 1 glassware, covers: 2, of: white, uses: 2, in: [buy]}

  forge-blue:
    text: Twice in a purchase, a glassware may pay two blue.
    exchanges:
      forge-blue: {spend: 1 glassware, covers: 2, of: blue, uses: 2, in: [buy]}

  forge-green:
    text: Twice in a purchase, a glassware may pay two green.
    exchanges:
      forge-green: {spend: 1 glassware, covers: 2, of: green, uses: 2, in: [buy]}

  forge-red:
    text: Twice in a purchase, a glassware may pay two red.
    exchanges:
      forge-red: {spend: 1 glassware, covers: 2, of: red, uses: 2, in: [buy]}

  forge-black:
    text: Twice in a purchase, a glassware may pay two black.
    exchanges:
      forge-black: {spend: 1 glassware, covers: 2, of: black, uses: 2, in: [buy]}

  forge-three:
    text: Once in a purchase, two glassware may pay three gems of one colour.
    exchanges:
      forge-three: {spend: 2 glassware, covers: 3, of: gem, uses: 1, in: [buy]}

  forge-pearl:
    text: Once in a purchase, a glassware may pay a pearl.
    exchanges:
      forge-pearl: {spend: 1 glassware, covers: 1, of: pearl, uses: 1, in: [buy]}

  forge-any:
    text: Twice in a purchase, a glassware may pay a gem of any colour.
    exchanges:
      forge-any: {spend: 1 glassware, covers: 1, of: gem, uses: 2, in: [buy]}
