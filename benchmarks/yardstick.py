#!/usr/bin/env python3
"""How fast plain Python plays random base games when the rules are hard-coded and tuned by hand.

    python yardstick.py [GAMES]     prints {"games", "turns", "seconds", "turns_per_second"}

A speed baseline, and no model for the project's design. At each decision it lists every legal move, as
the scenario language counts them, and picks one uniformly. A turn is one mandatory action. It checks no invariant.
"""

import csv
import json
import random
import sys
import time
from functools import cache
from itertools import product
from pathlib import Path

KINDS = ["white", "blue", "green", "red", "black", "pearl"]
PEARL, GOLD = 5, 6
SPIRAL = [12, 17, 16, 11, 6, 7, 8, 13, 18, 23, 22, 21, 20, 15, 10, 5, 0, 1, 2, 3, 4, 9, 14, 19, 24]
TAKE, RESERVE, BUY, PRIVILEGE, REPLENISH, PASS = range(6)
LINES_FROM = [[] for _ in range(25)]
for y, x in product(range(5), repeat=2):
    for (dx, dy), length in [((0, 0), 1), *product([(1, 0), (0, 1), (1, 1), (-1, 1)], (2, 3))]:
        if 0 <= x + dx * (length - 1) < 5 and y + dy * (length - 1) < 5:
            cells = [(y + dy * i) * 5 + x + dx * i for i in range(length)]
            LINES_FROM[y * 5 + x].append((sum(1 << c for c in cells), (TAKE, cells, None)))
with open(Path(__file__).with_name("jewels.csv")) as table:
    CARDS = [
        (
            int(r["level"]) - 1,
            KINDS.index(r["colour"]) if r["colour"] else -1,
            int(r["bonus"]),
            int(r["prestige"]),
            int(r["crowns"]),
            r["abilities"].split(),
            [(k, int(r[name])) for k, name in enumerate(KINDS) if int(r[name])],
        )
        for r in csv.DictReader(table)
    ]


@cache
def handfuls(held, size):
    return [h for h in product(*[range(min(n, size) + 1) for n in held]) if sum(h) == size]


def purchases(cards, tokens, bonus, moves):
    gold = tokens[GOLD]
    for card in cards:
        spare = gold
        for k, n in card[6]:
            short = n - bonus[k] - tokens[k]
            if short > 0:
                spare -= short
                if spare < 0:
                    break
        else:
            if "wild" in card[5] and not any(bonus):
                continue
            most = [0] * 6
            for k, n in card[6]:
                most[k] = max(0, min(n - bonus[k], tokens[k]))
            for extra in range(spare + 1):
                moves += [
                    (BUY, card, (most, kept, gold - spare + extra))
                    for kept in handfuls(tuple(most), extra)
                ]


def play(rng):
    choice = rng.choice
    decks = [[c for c in CARDS if c[0] == level] for level in range(3)]
    for deck in decks:
        rng.shuffle(deck)
    pyramid = [decks[level].pop() for level in range(3) for _ in range(5 - level)]
    royals = [(2, "steal"), (2, "extra-turn"), (2, "take-privilege"), (3, "")]
    board, bag, free = [-1] * 25, [*range(5)] * 4 + [PEARL] * 2 + [GOLD] * 3, 0
    tokens, bonuses, by_colour = ([[0] * 7, [0] * 7] for _ in range(3))
    reserved, privileges, prestige, crowns = [[], []], [0, 1], [0, 0], [0, 0]

    def fill():
        nonlocal free
        rng.shuffle(bag)
        for cell in SPIRAL:
            if bag and board[cell] < 0:
                board[cell] = bag.pop()
                free |= (board[cell] != GOLD) << cell

    def grab(cell):
        nonlocal free
        mine[board[cell]] += 1
        board[cell] = -1
        free &= ~(1 << cell)

    def give_privilege(who):
        if privileges[who] < 3:
            privileges[1 - who] -= sum(privileges) == 3
            privileges[who] += 1

    def lift(card):
        pyramid.remove(card)
        if decks[card[0]]:
            pyramid.append(decks[card[0]].pop())

    def apply(ability, colour):
        if ability == "take-privilege":
            give_privilege(me)
        elif ability == "take-token" and colour in board:
            grab(choice([c for c in range(25) if board[c] == colour]))
        elif ability == "steal" and any(tokens[1 - me][:GOLD]):
            kind = choice([k for k in range(GOLD) if tokens[1 - me][k]])
            tokens[1 - me][kind] -= 1
            mine[kind] += 1
        return ability == "extra-turn"

    fill()
    me = 0
    for turn in range(1, 2001):
        mine, replenished, again = tokens[me], False, False
        while True:
            open_cells = [c for c in range(25) if free >> c & 1]
            moves = [
                move for c in open_cells for mask, move in LINES_FROM[c] if free & mask == mask
            ]
            if GOLD in board and len(reserved[me]) < 3:
                picks = pyramid + [deck for deck in decks if deck]
                moves += [
                    (RESERVE, pick, c) for c in range(25) if board[c] == GOLD for pick in picks
                ]
            purchases(pyramid + reserved[me], mine, bonuses[me], moves)
            if bag and not replenished:
                moves.append((REPLENISH, None, None))
            moves = moves or [(PASS, None, None)]
            if privileges[me] and not replenished:
                moves += [(PRIVILEGE, c, None) for c in open_cells]
            action, what, how = choice(moves)
            if action == PRIVILEGE:
                privileges[me] -= 1
                grab(what)
            elif action == REPLENISH:
                fill()
                give_privilege(1 - me)
                replenished = True
            else:
                break
        if action == TAKE:
            kinds = [board[c] for c in what]
            if kinds.count(kinds[0]) == 3 or kinds.count(PEARL) == 2:
                give_privilege(1 - me)
            for cell in what:
                grab(cell)
        elif action == RESERVE:
            grab(how)
            if isinstance(what, list):
                reserved[me].append(what.pop())
            else:
                lift(what)
                reserved[me].append(what)
        elif action == BUY:
            for kind, n in enumerate([*(a - b for a, b in zip(how[0], how[1])), how[2]]):
                mine[kind] -= n
                bag += [kind] * n
            (reserved[me].remove if what in reserved[me] else lift)(what)
            _, colour, bonus, points, new_crowns, abilities, _ = what
            if "wild" in abilities:
                colour = choice([k for k in range(5) if bonuses[me][k]])
            if colour >= 0:
                bonuses[me][colour] += bonus
                by_colour[me][colour] += points
            prestige[me] += points
            for ability in abilities:
                again |= apply(ability, colour)
            for mark in (3, 6):
                if crowns[me] < mark <= crowns[me] + new_crowns and royals:
                    points, ability = royals.pop(rng.randrange(len(royals)))
                    prestige[me] += points
                    again |= apply(ability, -1)
            crowns[me] += new_crowns
        if sum(mine) > 10:
            for kind, n in enumerate(choice(handfuls(tuple(mine), sum(mine) - 10))):
                mine[kind] -= n
                bag += [kind] * n
        if prestige[me] >= 20 or crowns[me] >= 10 or max(by_colour[me]) >= 10:
            break
        me = me if again else 1 - me
    return turn


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    start = time.perf_counter()
    turns = sum(play(random.Random(seed)) for seed in range(games))
    seconds = time.perf_counter() - start
    print(
        json.dumps(
            {
                "games": games,
                "turns": turns,
                "seconds": round(seconds, 3),
                "turns_per_second": round(turns / seconds),
            }
        )
    )
