# yaml-language-server: $schema=../../../schemas/pack.schema.json
format: 1
name: house/guilds
description: Twelve new jewels, kept in a spreadsheet. The apprentices and the journeyman come in several copies.
extends: [base]

cards-from: guilds.csv

wordings:
  fr:
    pack-names: [Les Guildes]
    texts:
      description:
        Douze nouvelles cartes Joaillerie, tenues dans un tableur. Les apprentis et le compagnon sont en plusieurs exemplaires.
