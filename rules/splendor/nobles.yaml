# yaml-language-server: $schema=../../schemas/pack.schema.json
cards:
  noble-white-blue: {type: noble, prestige: 3, needs: {white: 4, blue: 4}}
  noble-white-black: {type: noble, prestige: 3, needs: {white: 4, black: 4}}
  noble-blue-green: {type: noble, prestige: 3, needs: {blue: 4, green: 4}}
  noble-green-red: {type: noble, prestige: 3, needs: {green: 4, red: 4}}
  noble-red-black: {type: noble, prestige: 3, needs: {red: 4, black: 4}}
  noble-white-blue-green: {type: noble, prestige: 3, needs: {white: 3, blue: 3, green: 3}}
  noble-white-blue-black: {type: noble, prestige: 3, needs: {white: 3, blue: 3, black: 3}}
  noble-white-red-black: {type: noble, prestige: 3, needs: {white: 3, red: 3, black: 3}}
  noble-blue-green-red: {type: noble, prestige: 3, needs: {blue: 3, green: 3, red: 3}}
  noble-green-red-black: {type: noble, prestige: 3, needs: {green: 3, red: 3, black: 3}}
