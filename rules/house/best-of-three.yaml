# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: house/best-of-three
description: The first to win two games wins the match. The loser of a game starts the next.
extends: [base]

settings:
  games-to-win: 2

counters:
  games-won: {text: The games that you have won in this match., of: player, says: won games}

triggers:
  next-game:
    text: A game that does not settle the match is followed by a new one.
    event: game-end
    do:
      score: {for-each: winners, add: 1, to: it.games-won}
      again:
        text: The loser starts. A drawn game counts for nobody, and whoever would have played next starts.
        if: all(everyone, it.games-won < games-to-win)
        start-again: first(winners).next-player
        keep: [games-won]

wordings:
  fr:
    pack-names: [deux manches gagnantes]
    names:
      counters:
        games-won: {one: manche gagnée, many: manches gagnées, feminine: true}
      settings:
        games-to-win: objectif de manches
    texts:
      description: Le premier à gagner deux manches remporte le match. Le perdant d'une manche commence la suivante.
      counters.games-won: Les manches que vous avez gagnées dans ce match.
      triggers.next-game: Une manche qui ne décide pas du match est suivie d'une autre.
      triggers.next-game.do.again:
        Le perdant commence. Une manche nulle ne compte pour personne, et celui qui aurait dû jouer commence.
