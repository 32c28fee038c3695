# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/open-reserve
description: Reserved cards lie face up.
extends: [base]

change:
  places:
    reserved: {seen-by: everyone}

wordings:
  fr:
    pack-names: [réserve visible]
    texts:
      description: Les cartes réservées restent face visible.
