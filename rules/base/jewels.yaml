# yaml-language-server: $schema=../../schemas/pack.schema.json
# The 67 jewels, in the order in which a scenario finds them in their decks.
cards:
  # Level 1
  white-1-plain:
    {type: jewel, level: 1, colour: white, bonus: 1, cost: {blue: 1, green: 1, red: 1, black: 1}}
  white-1-crown:
    {type: jewel, level: 1, colour: white, bonus: 1, crowns: 1, cost: {blue: 3}}
  white-1-turn:
    {type: jewel, level: 1, colour: white, bonus: 1, cost: {blue: 2, green: 2, pearl: 1}, abilities: [extra-turn]}
  white-1-token:
    {type: jewel, level: 1, colour: white, bonus: 1, cost: {red: 2, black: 2}, abilities: [take-token]}
  white-1-point:
    {type: jewel, level: 1, colour: white, bonus: 1, prestige: 1, cost: {green: 2, red: 3}}
  blue-1-plain:
    {type: jewel, level: 1, colour: blue, bonus: 1, cost: {white: 1, green: 1, red: 1, black: 1}}
  blue-1-crown:
    {type: jewel, level: 1, colour: blue, bonus: 1, crowns: 1, cost: {green: 3}}
  blue-1-turn:
    {type: jewel, level: 1, colour: blue, bonus: 1, cost: {green: 2, red: 2, pearl: 1}, abilities: [extra-turn]}
  blue-1-token:
    {type: jewel, level: 1, colour: blue, bonus: 1, cost: {white: 2, black: 2}, abilities: [take-token]}
  blue-1-point:
    {type: jewel, level: 1, colour: blue, bonus: 1, prestige: 1, cost: {red: 2, black: 3}}
  green-1-plain:
    {type: jewel, level: 1, colour: green, bonus: 1, cost: {white: 1, blue: 1, red: 1, black: 1}}
  green-1-crown:
    {type: jewel, level: 1, colour: green, bonus: 1, crowns: 1, cost: {red: 3}}
  green-1-turn:
    {type: jewel, level: 1, colour: green, bonus: 1, cost: {red: 2, black: 2, pearl: 1}, abilities: [extra-turn]}
  green-1-token:
    {type: jewel, level: 1, colour: green, bonus: 1, cost: {white: 2, blue: 2}, abilities: [take-token]}
  green-1-point:
    {type: jewel, level: 1, colour: green, bonus: 1, prestige: 1, cost: {white: 3, black: 2}}
  red-1-plain:
    {type: jewel, level: 1, colour: red, bonus: 1, cost: {white: 1, blue: 1, green: 1, black: 1}}
  red-1-crown:
    {type: jewel, level: 1, colour: red, bonus: 1, crowns: 1, cost: {black: 3}}
  red-1-turn:
    {type: jewel, level: 1, colour: red, bonus: 1, cost: {white: 2, black: 2, pearl: 1}, abilities: [extra-turn]}
  red-1-token:
    {type: jewel, level: 1, colour: red, bonus: 1, cost: {blue: 2, green: 2}, abilities: [take-token]}
  red-1-point:
    {type: jewel, level: 1, colour: red, bonus: 1, prestige: 1, cost: {white: 2, blue: 3}}
  black-1-plain:
    {type: jewel, level: 1, colour: black, bonus: 1, cost: {white: 1, blue: 1, green: 1, red: 1}}
  black-1-crown:
    {type: jewel, level: 1, colour: black, bonus: 1, crowns: 1, cost: {white: 3}}
  black-1-turn:
    {type: jewel, level: 1, colour: black, bonus: 1, cost: {white: 2, blue: 2, pearl: 1}, abilities: [extra-turn]}
  black-1-token:
    {type: jewel, level: 1, colour: black, bonus: 1, cost: {green: 2, red: 2}, abilities: [take-token]}
  black-1-point:
    {type: jewel, level: 1, colour: black, bonus: 1, prestige: 1, cost: {blue: 2, green: 3}}
  wild-1-point-a:
    {type: jewel, level: 1, bonus: 1, prestige: 1, cost: {black: 4, pearl: 1}, abilities: [wild]}
  wild-1-crown:
    {type: jewel, level: 1, bonus: 1, crowns: 1, cost: {white: 4, pearl: 1}, abilities: [wild]}
  wild-1-point-b:
    {type: jewel, level: 1, bonus: 1, prestige: 1, cost: {blue: 2, red: 2, black: 1, pearl: 1}, abilities: [wild]}
  wild-1-point-c:
    {type: jewel, level: 1, bonus: 1, prestige: 1, cost: {white: 2, green: 2, black: 1, pearl: 1}, abilities: [wild]}
  grey-1:
    {type: jewel, level: 1, prestige: 3, cost: {red: 4, pearl: 1}}

  # Level 2
  white-2-crown:
    {type: jewel, level: 2, colour: white, bonus: 1, prestige: 2, crowns: 1, cost: {green: 2, red: 2, black: 2, pearl: 1}}
  white-2-steal:
    {type: jewel, level: 2, colour: white, bonus: 1, prestige: 1, cost: {blue: 4, red: 3}, abilities: [steal]}
  white-2-privilege:
    {type: jewel, level: 2, colour: white, bonus: 1, prestige: 2, cost: {white: 4, black: 2, pearl: 1}, abilities: [take-privilege]}
  white-2-double:
    {type: jewel, level: 2, colour: white, bonus: 2, prestige: 1, cost: {blue: 5, green: 2}}
  blue-2-crown:
    {type: jewel, level: 2, colour: blue, bonus: 1, prestige: 2, crowns: 1, cost: {white: 2, red: 2, black: 2, pearl: 1}}
  blue-2-steal:
    {type: jewel, level: 2, colour: blue, bonus: 1, prestige: 1, cost: {green: 4, black: 3}, abilities: [steal]}
  blue-2-privilege:
    {type: jewel, level: 2, colour: blue, bonus: 1, prestige: 2, cost: {white: 2, blue: 4, pearl: 1}, abilities: [take-privilege]}
  blue-2-double:
    {type: jewel, level: 2, colour: blue, bonus: 2, prestige: 1, cost: {green: 5, red: 2}}
  green-2-crown:
    {type: jewel, level: 2, colour: green, bonus: 1, prestige: 2, crowns: 1, cost: {white: 2, blue: 2, black: 2, pearl: 1}}
  green-2-steal:
    {type: jewel, level: 2, colour: green, bonus: 1, prestige: 1, cost: {white: 3, red: 4}, abilities: [steal]}
  green-2-privilege:
    {type: jewel, level: 2, colour: green, bonus: 1, prestige: 2, cost: {blue: 2, green: 4, pearl: 1}, abilities: [take-privilege]}
  green-2-double:
    {type: jewel, level: 2, colour: green, bonus: 2, prestige: 1, cost: {red: 5, black: 2}}
  red-2-crown:
    {type: jewel, level: 2, colour: red, bonus: 1, prestige: 2, crowns: 1, cost: {white: 2, blue: 2, green: 2, pearl: 1}}
  red-2-steal:
    {type: jewel, level: 2, colour: red, bonus: 1, prestige: 1, cost: {blue: 3, black: 4}, abilities: [steal]}
  red-2-privilege:
    {type: jewel, level: 2, colour: red, bonus: 1, prestige: 2, cost: {green: 2, red: 4, pearl: 1}, abilities: [take-privilege]}
  red-2-double:
    {type: jewel, level: 2, colour: red, bonus: 2, prestige: 1, cost: {white: 2, black: 5}}
  black-2-crown:
    {type: jewel, level: 2, colour: black, bonus: 1, prestige: 2, crowns: 1, cost: {blue: 2, green: 2, red: 2, pearl: 1}}
  black-2-steal:
    {type: jewel, level: 2, colour: black, bonus: 1, prestige: 1, cost: {white: 4, green: 3}, abilities: [steal]}
  black-2-privilege:
    {type: jewel, level: 2, colour: black, bonus: 1, prestige: 2, cost: {red: 2, black: 4, pearl: 1}, abilities: [take-privilege]}
  black-2-double:
    {type: jewel, level: 2, colour: black, bonus: 2, prestige: 1, cost: {white: 5, blue: 2}}
  wild-2-point:
    {type: jewel, level: 2, bonus: 1, prestige: 2, cost: {green: 6, pearl: 1}, abilities: [wild]}
  wild-2-crown-a:
    {type: jewel, level: 2, bonus: 1, crowns: 2, cost: {green: 6, pearl: 1}, abilities: [wild]}
  wild-2-crown-b:
    {type: jewel, level: 2, bonus: 1, crowns: 2, cost: {blue: 6, pearl: 1}, abilities: [wild]}
  grey-2:
    {type: jewel, level: 2, prestige: 5, cost: {blue: 6, pearl: 1}}

  # Level 3
  white-3-crown:
    {type: jewel, level: 3, colour: white, bonus: 1, prestige: 3, crowns: 2, cost: {blue: 3, red: 5, black: 3, pearl: 1}}
  white-3-point:
    {type: jewel, level: 3, colour: white, bonus: 1, prestige: 4, cost: {white: 6, blue: 2, black: 2}}
  blue-3-crown:
    {type: jewel, level: 3, colour: blue, bonus: 1, prestige: 3, crowns: 2, cost: {white: 3, green: 3, black: 5, pearl: 1}}
  blue-3-point:
    {type: jewel, level: 3, colour: blue, bonus: 1, prestige: 4, cost: {white: 2, blue: 6, green: 2}}
  green-3-crown:
    {type: jewel, level: 3, colour: green, bonus: 1, prestige: 3, crowns: 2, cost: {white: 5, blue: 3, red: 3, pearl: 1}}
  green-3-point:
    {type: jewel, level: 3, colour: green, bonus: 1, prestige: 4, cost: {blue: 2, green: 6, red: 2}}
  red-3-crown:
    {type: jewel, level: 3, colour: red, bonus: 1, prestige: 3, crowns: 2, cost: {blue: 5, green: 3, black: 3, pearl: 1}}
  red-3-point:
    {type: jewel, level: 3, colour: red, bonus: 1, prestige: 4, cost: {green: 2, red: 6, black: 2}}
  black-3-crown:
    {type: jewel, level: 3, colour: black, bonus: 1, prestige: 3, crowns: 2, cost: {white: 3, green: 5, red: 3, pearl: 1}}
  black-3-point:
    {type: jewel, level: 3, colour: black, bonus: 1, prestige: 4, cost: {white: 2, red: 2, black: 6}}
  wild-3-turn:
    {type: jewel, level: 3, bonus: 1, prestige: 3, cost: {red: 8}, abilities: [wild, extra-turn]}
  wild-3-crown:
    {type: jewel, level: 3, bonus: 1, crowns: 3, cost: {black: 8}, abilities: [wild]}
  grey-3:
    {type: jewel, level: 3, prestige: 6, cost: {white: 8}}
