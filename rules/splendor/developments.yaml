# yaml-language-server: $schema=../../schemas/pack.schema.json
# The 90 development cards. Their numbers, and the nobles', agree between two public programs:
# github.com/cestpasphoto/alpha-zero-general (ba09ec0) and github.com/seal256/splendor (263abc0).
cards:
  # Level 1
  white-1-a: {type: development, level: 1, colour: white, bonus: 1, cost: {red: 2, black: 1}}
  white-1-b: {type: development, level: 1, colour: white, bonus: 1, cost: {blue: 3}}
  white-1-c: {type: development, level: 1, colour: white, bonus: 1, cost: {blue: 1, green: 1, red: 1, black: 1}}
  white-1-d: {type: development, level: 1, colour: white, bonus: 1, cost: {blue: 2, black: 2}}
  white-1-e: {type: development, level: 1, colour: white, bonus: 1, cost: {blue: 1, green: 2, red: 1, black: 1}}
  white-1-f: {type: development, level: 1, colour: white, bonus: 1, cost: {blue: 2, green: 2, black: 1}}
  white-1-g: {type: development, level: 1, colour: white, bonus: 1, cost: {white: 3, blue: 1, black: 1}}
  white-1-h: {type: development, level: 1, colour: white, bonus: 1, prestige: 1, cost: {green: 4}}
  blue-1-a: {type: development, level: 1, colour: blue, bonus: 1, cost: {black: 3}}
  blue-1-b: {type: development, level: 1, colour: blue, bonus: 1, cost: {white: 1, black: 2}}
  blue-1-c: {type: development, level: 1, colour: blue, bonus: 1, cost: {green: 2, black: 2}}
  blue-1-d: {type: development, level: 1, colour: blue, bonus: 1, cost: {white: 1, green: 1, red: 1, black: 1}}
  blue-1-e: {type: development, level: 1, colour: blue, bonus: 1, cost: {blue: 1, green: 3, red: 1}}
  blue-1-f: {type: development, level: 1, colour: blue, bonus: 1, cost: {white: 1, green: 1, red: 2, black: 1}}
  blue-1-g: {type: development, level: 1, colour: blue, bonus: 1, cost: {white: 1, green: 2, red: 2}}
  blue-1-h: {type: development, level: 1, colour: blue, bonus: 1, prestige: 1, cost: {red: 4}}
  green-1-a: {type: development, level: 1, colour: green, bonus: 1, cost: {red: 3}}
  green-1-b: {type: development, level: 1, colour: green, bonus: 1, cost: {white: 2, blue: 1}}
  green-1-c: {type: development, level: 1, colour: green, bonus: 1, cost: {blue: 2, red: 2}}
  green-1-d: {type: development, level: 1, colour: green, bonus: 1, cost: {white: 1, blue: 1, red: 1, black: 1}}
  green-1-e: {type: development, level: 1, colour: green, bonus: 1, cost: {blue: 1, red: 2, black: 2}}
  green-1-f: {type: development, level: 1, colour: green, bonus: 1, cost: {white: 1, blue: 1, red: 1, black: 2}}
  green-1-g: {type: development, level: 1, colour: green, bonus: 1, cost: {white: 1, blue: 3, green: 1}}
  green-1-h: {type: development, level: 1, colour: green, bonus: 1, prestige: 1, cost: {black: 4}}
  red-1-a: {type: development, level: 1, colour: red, bonus: 1, cost: {blue: 2, green: 1}}
  red-1-b: {type: development, level: 1, colour: red, bonus: 1, cost: {white: 3}}
  red-1-c: {type: development, level: 1, colour: red, bonus: 1, cost: {white: 1, blue: 1, green: 1, black: 1}}
  red-1-d: {type: development, level: 1, colour: red, bonus: 1, cost: {white: 2, red: 2}}
  red-1-e: {type: development, level: 1, colour: red, bonus: 1, cost: {white: 1, red: 1, black: 3}}
  red-1-f: {type: development, level: 1, colour: red, bonus: 1, cost: {white: 2, green: 1, black: 2}}
  red-1-g: {type: development, level: 1, colour: red, bonus: 1, cost: {white: 2, blue: 1, green: 1, black: 1}}
  red-1-h: {type: development, level: 1, colour: red, bonus: 1, prestige: 1, cost: {white: 4}}
  black-1-a: {type: development, level: 1, colour: black, bonus: 1, cost: {green: 2, red: 1}}
  black-1-b: {type: development, level: 1, colour: black, bonus: 1, cost: {green: 3}}
  black-1-c: {type: development, level: 1, colour: black, bonus: 1, cost: {white: 1, blue: 1, green: 1, red: 1}}
  black-1-d: {type: development, level: 1, colour: black, bonus: 1, cost: {white: 2, green: 2}}
  black-1-e: {type: development, level: 1, colour: black, bonus: 1, cost: {green: 1, red: 3, black: 1}}
  black-1-f: {type: development, level: 1, colour: black, bonus: 1, cost: {white: 1, blue: 2, green: 1, red: 1}}
  black-1-g: {type: development, level: 1, colour: black, bonus: 1, cost: {white: 2, blue: 2, red: 1}}
  black-1-h: {type: development, level: 1, colour: black, bonus: 1, prestige: 1, cost: {blue: 4}}

  # Level 2
  white-2-a: {type: development, level: 2, colour: white, bonus: 1, prestige: 1, cost: {green: 3, red: 2, black: 2}}
  white-2-b: {type: development, level: 2, colour: white, bonus: 1, prestige: 1, cost: {white: 2, blue: 3, red: 3}}
  white-2-c: {type: development, level: 2, colour: white, bonus: 1, prestige: 2, cost: {red: 5}}
  white-2-d: {type: development, level: 2, colour: white, bonus: 1, prestige: 2, cost: {green: 1, red: 4, black: 2}}
  white-2-e: {type: development, level: 2, colour: white, bonus: 1, prestige: 2, cost: {red: 5, black: 3}}
  white-2-f: {type: development, level: 2, colour: white, bonus: 1, prestige: 3, cost: {white: 6}}
  blue-2-a: {type: development, level: 2, colour: blue, bonus: 1, prestige: 1, cost: {blue: 2, green: 2, red: 3}}
  blue-2-b: {type: development, level: 2, colour: blue, bonus: 1, prestige: 1, cost: {blue: 2, green: 3, black: 3}}
  blue-2-c: {type: development, level: 2, colour: blue, bonus: 1, prestige: 2, cost: {blue: 5}}
  blue-2-d: {type: development, level: 2, colour: blue, bonus: 1, prestige: 2, cost: {white: 2, red: 1, black: 4}}
  blue-2-e: {type: development, level: 2, colour: blue, bonus: 1, prestige: 2, cost: {white: 5, blue: 3}}
  blue-2-f: {type: development, level: 2, colour: blue, bonus: 1, prestige: 3, cost: {blue: 6}}
  green-2-a: {type: development, level: 2, colour: green, bonus: 1, prestige: 1, cost: {white: 2, blue: 3, black: 2}}
  green-2-b: {type: development, level: 2, colour: green, bonus: 1, prestige: 1, cost: {white: 3, green: 2, red: 3}}
  green-2-c: {type: development, level: 2, colour: green, bonus: 1, prestige: 2, cost: {green: 5}}
  green-2-d: {type: development, level: 2, colour: green, bonus: 1, prestige: 2, cost: {white: 4, blue: 2, black: 1}}
  green-2-e: {type: development, level: 2, colour: green, bonus: 1, prestige: 2, cost: {blue: 5, green: 3}}
  green-2-f: {type: development, level: 2, colour: green, bonus: 1, prestige: 3, cost: {green: 6}}
  red-2-a: {type: development, level: 2, colour: red, bonus: 1, prestige: 1, cost: {white: 2, red: 2, black: 3}}
  red-2-b: {type: development, level: 2, colour: red, bonus: 1, prestige: 1, cost: {blue: 3, red: 2, black: 3}}
  red-2-c: {type: development, level: 2, colour: red, bonus: 1, prestige: 2, cost: {black: 5}}
  red-2-d: {type: development, level: 2, colour: red, bonus: 1, prestige: 2, cost: {white: 1, blue: 4, green: 2}}
  red-2-e: {type: development, level: 2, colour: red, bonus: 1, prestige: 2, cost: {white: 3, black: 5}}
  red-2-f: {type: development, level: 2, colour: red, bonus: 1, prestige: 3, cost: {red: 6}}
  black-2-a: {type: development, level: 2, colour: black, bonus: 1, prestige: 1, cost: {white: 3, blue: 2, green: 2}}
  black-2-b: {type: development, level: 2, colour: black, bonus: 1, prestige: 1, cost: {white: 3, green: 3, black: 2}}
  black-2-c: {type: development, level: 2, colour: black, bonus: 1, prestige: 2, cost: {white: 5}}
  black-2-d: {type: development, level: 2, colour: black, bonus: 1, prestige: 2, cost: {blue: 1, green: 4, red: 2}}
  black-2-e: {type: development, level: 2, colour: black, bonus: 1, prestige: 2, cost: {green: 5, red: 3}}
  black-2-f: {type: development, level: 2, colour: black, bonus: 1, prestige: 3, cost: {black: 6}}

  # Level 3
  white-3-a: {type: development, level: 3, colour: white, bonus: 1, prestige: 3, cost: {blue: 3, green: 3, red: 5, black: 3}}
  white-3-b: {type: development, level: 3, colour: white, bonus: 1, prestige: 4, cost: {black: 7}}
  white-3-c: {type: development, level: 3, colour: white, bonus: 1, prestige: 4, cost: {white: 3, red: 3, black: 6}}
  white-3-d: {type: development, level: 3, colour: white, bonus: 1, prestige: 5, cost: {white: 3, black: 7}}
  blue-3-a: {type: development, level: 3, colour: blue, bonus: 1, prestige: 3, cost: {white: 3, green: 3, red: 3, black: 5}}
  blue-3-b: {type: development, level: 3, colour: blue, bonus: 1, prestige: 4, cost: {white: 7}}
  blue-3-c: {type: development, level: 3, colour: blue, bonus: 1, prestige: 4, cost: {white: 6, blue: 3, black: 3}}
  blue-3-d: {type: development, level: 3, colour: blue, bonus: 1, prestige: 5, cost: {white: 7, blue: 3}}
  green-3-a: {type: development, level: 3, colour: green, bonus: 1, prestige: 3, cost: {white: 5, blue: 3, red: 3, black: 3}}
  green-3-b: {type: development, level: 3, colour: green, bonus: 1, prestige: 4, cost: {blue: 7}}
  green-3-c: {type: development, level: 3, colour: green, bonus: 1, prestige: 4, cost: {white: 3, blue: 6, green: 3}}
  green-3-d: {type: development, level: 3, colour: green, bonus: 1, prestige: 5, cost: {blue: 7, green: 3}}
  red-3-a: {type: development, level: 3, colour: red, bonus: 1, prestige: 3, cost: {white: 3, blue: 5, green: 3, black: 3}}
  red-3-b: {type: development, level: 3, colour: red, bonus: 1, prestige: 4, cost: {green: 7}}
  red-3-c: {type: development, level: 3, colour: red, bonus: 1, prestige: 4, cost: {blue: 3, green: 6, red: 3}}
  red-3-d: {type: development, level: 3, colour: red, bonus: 1, prestige: 5, cost: {green: 7, red: 3}}
  black-3-a: {type: development, level: 3, colour: black, bonus: 1, prestige: 3, cost: {white: 3, blue: 3, green: 5, red: 3}}
  black-3-b: {type: development, level: 3, colour: black, bonus: 1, prestige: 4, cost: {red: 7}}
  black-3-c: {type: development, level: 3, colour: black, bonus: 1, prestige: 4, cost: {green: 3, red: 6, black: 3}}
  black-3-d: {type: development, level: 3, colour: black, bonus: 1, prestige: 5, cost: {red: 7, black: 3}}
