"""A sparring partner for `strong`, written and tuned for the base game and for no other.

    duel-dsl simulate --player strong --opponent benchmarks/specialist.py:play

It copies its seat's view into a small model of the game, which is quicker to search than the engine,
and looks at its turn, the reply and its next turn. Cards that it does not see never enter the model.
"""

from collections import namedtuple
from functools import cache, lru_cache
from itertools import combinations
from math import exp, sqrt

from duel_dsl import load_rules

# Weights are roughly in log-odds of winning. They were fitted in about 250,000 games against itself.
POINT = 0.221  # each prestige
POINTS_LATE = 2.2  # times the cube of the way gone: the last points count most
CROWN = 0.0348  # each crown
CROWNS_LATE = 2.15  # as for points
COLOUR = 0.0112  # each prestige in the best colour
COLOUR_LATE = 3.09  # as for points
NEXT_ROYAL = 0.335  # each crown towards a royal
BONUS = 0.351  # each bonus
BONUS_EARLY = 0.281  # and more while there is time to use it
BONUS_HEAP = 0.08  # times the square of a colour's bonuses: few cards need so many
VARIETY = 0.122  # each colour with a bonus
GEM = 0.143  # each gem, whatever it is for
PEARL = 0.208  # there are only two
GOLD = 0.22  # it fits any card, and cannot be stolen
PRIVILEGE = 0.22  # a token of one's choice, outside the limit
CROWDED = 0.00451  # times the square of the tokens over six: no room to take more
RESERVED = 0.0742  # each reserved card uses up a slot
FULL_HAND = 0.101  # with three reserved, no gold and no blocking
HIDDEN = 0.0659  # the opponent's unseen cards are worth something
HIDDEN_LATE = 0.101  # and more with tokens to pay for them, near the end
ROYAL = 1.05  # a card that earns a royal
AGAIN = 0.282  # a card that gives an extra turn
PERK = 0.139  # a card that gives a token or a privilege; twice for a steal
WINNING = 2.34  # a card that would win
PRICE = 0.157  # each token that a card would use up
STEP = 0.423  # how fast a card's appeal fades with each missing token
NO_PEARL = 0.306  # faster if it is a pearl
BULKY = 0.13  # each token of a price over six: hard to gather within the limit
PRIVILEGE_STEP = 0.273  # slower if a privilege can fetch it
SHARED = 0.812  # a pyramid card against a reserved one, for the side to move
SHARED_WAITING = 0.711  # and for the other side, which may lose it first
FIRST = 0.704  # the most appealing card, for the side to move
FIRST_WAITING = 0.71  # and for the other side
SECOND = 0.34  # the next card, in case the first goes
OTHERS = 0.243  # all the rest
TEMPO = 0.221  # having the move
OPEN_PEARL = 0.081  # a pearl on offer to it
OPEN_GOLD = 0.0767  # a gold that it may take
WON, ABOUT_TO_WIN = 100, 20  # beyond any sum of the above

DEPTH = 3  # turns looked at: its own, the reply, and its next
CANDIDATES = 6  # how many of its own turns are followed up
REPLIES = 2  # and how many replies to each
TRUST = 0.7  # the share of a deeper look in a turn's worth
THIN_BOARD = 8  # later turns consider a replenish only with so few tokens on offer
FILLS = 4  # how many random fillings of the board judge a replenish

KINDS = ("white", "blue", "green", "red", "black", "pearl", "gold")
PEARLS, GOLDS = 5, 6
QUESTIONS = {"discard", "take-token", "steal", "choose-royal", "choose-colour"}
BOX = (4, 4, 4, 4, 4, 2, 3)
# Cells are numbered in the order of filling, and a line carries a mask of its cells.
CELLS = [
    column + row
    for column, row in zip("ccbbbcddddcbaaaaabcdeeeee", "3443222345555432111112345", strict=True)
]
NUMBER = {(ord(name[0]), int(name[1])): cell for cell, name in enumerate(CELLS)}
RUNS = [
    [NUMBER.get((x + i * dx, y + i * dy)) for i in range(length)]
    for length in (3, 2, 1)
    for x, y in NUMBER
    for dx, dy in ((0, 1), (1, 0), (1, 1), (1, -1))
]
LINES = [
    (run, sum(1 << cell for cell in run))
    for run in dict.fromkeys(map(tuple, RUNS))
    if None not in run
]

Tableau = namedtuple("Tableau", "bonuses colour_points points crowns")
Side = namedtuple("Side", "tableau tokens privileges reserved hidden")
# `me` is the side to move, `seat` is 0 if that is this player, and `stock` counts the board by kind.
State = namedtuple("State", "me other board stock pyramid royals seat")
printed = cache(load_rules("base").card)


def plus(counts, index, amount=1):
    return (*counts[:index], counts[index] + amount, *counts[index + 1 :])


def progress(tableau):
    return tableau.points / 20, tableau.crowns / 10, max(tableau.colour_points) / 10


def earns_royal(before, after):
    return before.crowns < 3 <= after.crowns or before.crowns < 6 <= after.crowns


@lru_cache(20_000)
def standing(tableau):
    """What the cards owned are worth, and how near they are to a victory."""
    bonuses, _, points, crowns = tableau
    by_points, by_crowns, by_colour = ways = progress(tableau)
    engine = BONUS_EARLY * sum(bonuses) + sum(VARIETY - BONUS_HEAP * n * n for n in bonuses if n)
    worth = (
        POINT * points + POINTS_LATE * by_points**3 + CROWN * crowns + CROWNS_LATE * by_crowns**3
    )
    worth += (
        COLOUR * 10 * by_colour
        + COLOUR_LATE * by_colour**3
        + NEXT_ROYAL * (crowns % 3) * (crowns < 6)
    )
    return worth + BONUS * sum(bonuses) + (1 - max(ways)) * engine, max(ways)


@lru_cache(50_000)
def prospect(tableau, name):
    """A card's appeal, whether it wins, its price, and the tableau for each colour it may have."""
    card, (bonuses, colour_points, points, crowns) = printed(name), tableau
    abilities, prestige = card["abilities"], card["prestige"]
    price = [(KINDS.index(kind), n) for kind, n in card["cost"].items()]
    price = [(kind, n - (*bonuses, 0)[kind]) for kind, n in price if n > (*bonuses, 0)[kind]]
    totals = points + prestige, crowns + card["crowns"]
    colours = [
        k for k in range(5) if KINDS[k] == card["colour"] or ("wild" in abilities and bonuses[k])
    ]
    colours.sort(key=lambda k: -colour_points[k])
    afters = [
        Tableau(plus(bonuses, k, card["bonus"]), plus(colour_points, k, prestige), *totals)
        for k in colours
    ]
    if not card["bonus"]:
        afters = [Tableau(bonuses, colour_points, *totals)]
    if not afters:
        return 0, False, price, afters
    after, total = afters[0], sum(n for _, n in price)
    royal = earns_royal(tableau, after)
    wins = standing(after)[1] >= 1 or (royal and after.points >= 17)
    perks = (
        2 * ("steal" in abilities) + ("take-privilege" in abilities) + ("take-token" in abilities)
    )
    gain = (
        standing(after)[0] - standing(tableau)[0] + ROYAL * royal + WINNING * wins - PRICE * total
    )
    gain += AGAIN * ("extra-turn" in abilities) + PERK * perks
    return max(gain, 0) * exp(-BULKY * max(0, total - 6)), wins, price, afters


@lru_cache(2_000)
def market(tableau, pyramid, reserved, moving):
    """The appeal and price of each card worth buying, and the prices of those that would win."""
    share = SHARED if moving else SHARED_WAITING
    cards = [(name in pyramid, *prospect(tableau, name)) for name in pyramid + reserved]
    offers = [(gain * (share if shown else 1), price) for shown, gain, _, price, _ in cards if gain]
    return offers, [price for _, _, wins, price, _ in cards if wins]


@lru_cache(20_000)
def side_worth(side, pyramid, moving):
    """What a side owns and holds, and the cards that its tokens bring near."""
    tableau, tokens, privileges, reserved, hidden = side
    pearls, gold = tokens[PEARLS:]
    worth, nearness = standing(tableau)
    held, hand = sum(tokens), len(reserved) + hidden
    worth += GEM * (held - pearls - gold) + PEARL * pearls + GOLD * gold + PRIVILEGE * privileges
    worth -= CROWDED * max(0, held - 6) ** 2 + RESERVED * hand + FULL_HAND * (hand == 3)
    worth += sqrt(hidden) * (HIDDEN + HIDDEN_LATE * held * nearness)
    appeals = [0, 0]
    for gain, price in market(tableau, pyramid, reserved, moving)[0]:
        missing, distance = -gold, 0
        for kind, n in price:
            if n > tokens[kind]:
                missing += n - tokens[kind]
                if kind == PEARLS and not gold:
                    distance = NO_PEARL
        if missing > 0:
            fetched = missing if missing < privileges else privileges
            gain *= exp(PRIVILEGE_STEP * fetched - STEP * missing - distance)
        appeals.append(gain)
    *others, second, first = sorted(appeals)
    worth += (FIRST if moving else FIRST_WAITING) * first
    return worth + SECOND * second + OTHERS * sum(others)


def can_pay(side, price, stock):
    """Whether tokens, gold and privileges used on the board cover a price."""
    short = [(max(0, n - side.tokens[kind]), stock[kind]) for kind, n in price]
    fetched = min(side.privileges, sum(map(min, short)))
    return sum(n for n, _ in short) <= side.tokens[GOLDS] + fetched


def judge(state):
    """The worth of a position between turns, to this player."""
    me, other, _, stock, pyramid, _, seat = state
    if standing(other.tableau)[1] >= 1:
        return WON if seat else -WON
    worth = TEMPO + side_worth(me, pyramid, True) - side_worth(other, pyramid, False)
    worth += OPEN_PEARL * (stock[PEARLS] > 0)
    worth += OPEN_GOLD * (stock[GOLDS] > 0 and len(me.reserved) + me.hidden < 3)
    if any(
        can_pay(me, price, stock) for price in market(me.tableau, pyramid, me.reserved, True)[1]
    ):
        worth += ABOUT_TO_WIN
    return -worth if seat else worth


def changed(state, **fields):
    return State(state.me._replace(**fields), *state[1:])


def swapped(state):
    return State(state.other, state.me, *state[2:6], 1 - state.seat)


def take(state, cells):
    me, board, stock, tokens = state.me, list(state.board), list(state.stock), list(state.me.tokens)
    for cell in cells:
        stock[board[cell]] -= 1
        tokens[board[cell]] += 1
        board[cell] = None
    return State(
        Side(me.tableau, tuple(tokens), *me[2:]), state.other, board, tuple(stock), *state[4:]
    )


def use_privilege(state, cell):
    return changed(take(state, [cell]), privileges=state.me.privileges - 1)


def gain_privilege(state):
    mine = min(3, state.me.privileges + 1)
    other = state.other._replace(privileges=min(state.other.privileges, 3 - mine))
    return State(state.me._replace(privileges=mine), other, *state[2:])


def replenish(state, order):
    """Fills the board from `order`, a shuffle of the box, so that all lines meet the same luck."""
    bag = [
        n - a - b - c
        for n, a, b, c in zip(BOX, state.stock, state.me.tokens, state.other.tokens, strict=True)
    ]
    draws = (kind for kind, copy in order if copy < bag[kind])
    board = [next(draws, None) if kind is None else kind for kind in state.board]
    state = state._replace(board=board, stock=tuple(map(board.count, range(7))))
    return swapped(gain_privilege(swapped(state)))


def end_turn(state, again=False):
    me, other = state[:2]
    while sum(me.tokens) > 10:
        fewer = [
            Side(me.tableau, plus(me.tokens, k, -1), *me[2:]) for k in range(5) if me.tokens[k]
        ]
        me = max(fewer, key=lambda side: side_worth(side, state.pyramid, False))
    if again and standing(me.tableau)[1] < 1:
        return State(me, *state[1:])
    return State(other, me, *state[2:6], 1 - state.seat)


def apply_abilities(state, card):
    """The state after a card's abilities, for each choice that they leave."""
    abilities, other = card["abilities"], state.other
    if "take-privilege" in abilities:
        return [gain_privilege(state)]
    if "take-token" in abilities and state.stock[kind := KINDS.index(card["colour"])]:
        return [take(state, [state.board.index(kind)])]
    kinds = [k for k in range(GOLDS) if other.tokens[k] and "steal" in abilities]
    victims = [(k, other._replace(tokens=plus(other.tokens, k, -1))) for k in kinds]
    return [
        changed(state, tokens=plus(state.me.tokens, k))._replace(other=robbed)
        for k, robbed in victims
    ] or [state]


def without(names, name):
    return tuple(other for other in names if other != name)


def purchases(state, name, privileges):
    """Each way to end the turn by buying this card, with privileges for what gold cannot cover."""
    before, tokens, move = state.me.tableau, state.me.tokens, ("buy", name)
    _, _, price, tableaux = prospect(before, name)
    short = [kind for kind, n in price for _ in range(n - tokens[kind])]
    lacking = len(short) - tokens[GOLDS]
    if lacking > privileges:
        return
    for kind in sorted(short, reverse=True):
        if lacking > 0 and state.stock[kind]:
            cell, lacking = state.board.index(kind), lacking - 1
            state, move = use_privilege(state, cell), ("use-privilege", (cell,))
    if lacking > 0:
        return
    left = [*state.me.tokens[:GOLDS], -lacking]
    for kind, n in price:
        left[kind] = max(0, left[kind] - n)
    state = changed(state, tokens=tuple(left), reserved=without(state.me.reserved, name))
    state = state._replace(pyramid=without(state.pyramid, name))
    again = "extra-turn" in printed(name)["abilities"]
    for tableau in tableaux:
        royals = state.royals if earns_royal(before, tableau) else ()
        for bought in apply_abilities(changed(state, tableau=tableau), printed(name)):
            if not royals:
                yield move, end_turn(bought, again)
            for royal in royals:
                card = printed(royal)
                crowned = changed(
                    bought, tableau=tableau._replace(points=tableau.points + card["prestige"])
                )
                for after in apply_abilities(crowned._replace(royals=without(royals, royal)), card):
                    yield move, end_turn(after, again or "extra-turn" in card["abilities"])


def lines(board):
    """The lines on offer, longest first, grouped by the tokens that they bring."""
    gaps = sum(1 << cell for cell, kind in enumerate(board) if kind is None or kind == GOLDS)
    groups = {}
    for cells, mask in LINES:
        if not mask & gaps:
            groups.setdefault(tuple(sorted([board[cell] for cell in cells])), []).append(cells)
    return groups


def is_greedy(kinds):
    return kinds.count(kinds[0]) == 3 or kinds.count(PEARLS) == 2


def take_line(state, cells):
    after = take(state, cells)
    if is_greedy([state.board[cell] for cell in cells]):
        after = swapped(gain_privilege(swapped(after)))
    return end_turn(after)


def actions(state, privileges):
    """Each mandatory action, as its first move and the state at the end of the turn."""
    me = state.me
    for name in state.pyramid + me.reserved:
        yield from purchases(state, name, privileges)
    covered = set()
    for kinds, (cells, *_) in lines(state.board).items():
        # Part of a longer line is seldom better, unless the longer one hands over a privilege.
        if kinds not in covered:
            yield ("take-line", cells), take_line(state, cells)
        if not is_greedy(kinds):
            covered.update(combinations(kinds, len(kinds) - 1))
    if state.stock[GOLDS] and len(me.reserved) + me.hidden < 3:
        gilded = take(state, [state.board.index(GOLDS)])
        for name in state.pyramid:
            # The slot stays empty, since nobody knows the card that will fill it.
            after = changed(gilded, reserved=(*me.reserved, name))
            yield ("reserve", name), end_turn(after._replace(pyramid=without(state.pyramid, name)))


def turns(state, privileges, kinds=(PEARLS,)):
    """The actions, alone or after a privilege for one of these kinds."""
    yield from actions(state, privileges)
    for cell in [state.board.index(kind) for kind in kinds if privileges and state.stock[kind]]:
        for _, after in actions(use_privilege(state, cell), privileges - 1):
            yield ("use-privilege", (cell,)), after


def best(options, seat, depth, order, beam):
    """The worth and the move of the best option for this seat, looking `depth` turns ahead."""
    ranked = [(judge(after), move, after) for move, after in options]
    ranked.sort(key=lambda option: option[0], reverse=not seat)
    if not ranked:
        return WON if seat else -WON, None
    if depth == 1 or abs(ranked[0][0]) == WON:
        return ranked[0][:2]
    # The first look still counts a little: it prefers a quick win and a slow loss.
    deeper = [
        (TRUST * look_ahead(after, depth - 1, order) + (1 - TRUST) * worth, move)
        for worth, move, after in ranked[:beam]
    ]
    return (min if seat else max)(deeper, key=lambda option: option[0])


def look_ahead(state, depth, order):
    options = [best(turns(state, state.me.privileges), state.seat, depth, order, REPLIES)[0]]
    if sum(state.stock[:GOLDS]) <= THIN_BOARD:
        options.append(best(actions(replenish(state, order), 0), state.seat, depth, order, 1)[0])
    return (min if state.seat else max)(options)


def read(game, player):
    """The model of what the player sees."""
    view, sides = game.view(player), []
    for who in ("me", "opponent"):
        tokens, reserved = view.tokens[f"{who}.tokens"], view.cards[f"{who}.reserved"]
        by_colour = [
            tuple(view.values[f"{who}.{name}"].get(kind, 0) for kind in KINDS[:PEARLS])
            for name in ("bonuses", "colour-prestige")
        ]
        tableau = Tableau(*by_colour, view.values[f"{who}.prestige"], view.values[f"{who}.crowns"])
        counts = tuple(tokens.get(kind, 0) for kind in KINDS)
        sides.append(
            Side(
                tableau,
                counts,
                tokens.get("privilege", 0),
                without(reserved, None),
                reserved.count(None),
            )
        )
    board = [kind and KINDS.index(kind) for kind in map(view.cells["board"].get, CELLS)]
    state = State(
        *sides,
        board,
        tuple(map(board.count, range(7))),
        view.cards["pyramid"],
        view.cards["royal-row"],
        0,
    )
    return state if game.player == player else swapped(state)


def answers(game, player):
    """Each answer to a question, and the states in which it lets the turn end."""
    for move in game.moves():
        after = game.copy()
        after.play(move)
        if after.player == player and after.moves()[0].rule in QUESTIONS:
            yield from ((move, state) for _, state in answers(after, player))
        else:
            yield move, read(after, player)


def play(game, chance):
    moves = game.moves()
    if len(moves) == 1:
        return moves[0]
    box = [(kind, copy) for kind, n in enumerate(BOX) for copy in range(n)]
    orders = [chance.sample(box, len(box)) for _ in range(FILLS)]
    if moves[0].rule in QUESTIONS:
        return best(answers(game, game.player), 0, DEPTH, orders[0], REPLIES)[1]
    state, rules = read(game, game.player), {move.rule for move in moves}
    privileges = state.me.privileges if "use-privilege" in rules else 0
    worth, choice = best(turns(state, privileges, range(GOLDS)), 0, DEPTH, orders[0], CANDIDATES)
    if "replenish" in rules and worth < ABOUT_TO_WIN / 2:
        fills = [
            best(actions(replenish(state, order), 0), 0, DEPTH, orders[0], 1)[0] for order in orders
        ]
        # Chances are averaged, not log-odds, so that one lucky filling does not outweigh the rest.
        if choice is None or sum(1 / (1 + exp(-fill)) for fill in fills) / FILLS > 1 / (
            1 + exp(-worth)
        ):
            choice = ("replenish", None)
    rule, detail = choice or (moves[0].rule, None)
    if rule == "take-line" and detail:
        # Of the lines that bring the same tokens, take the one that leaves the poorest reply.
        twins = next(group for group in lines(state.board).values() if detail in group)
        options = [(cells, take_line(state, cells)) for cells in twins]
        detail = best(options, 0, 2, orders[0], 4)[1] if twins[1:] else detail
    fitting = [move for move in moves if move.rule == rule]
    if rule == "buy" and detail:
        fitting = [move for move in fitting if move.choices["card"] == detail]
        return min(fitting, key=lambda move: move.choices["payment"].get("gold", 0))
    if rule == "reserve" and detail:
        return next(move for move in fitting if move.choices["cards"] == (detail,))
    cells = {CELLS[cell] for cell in detail or ()}
    return next(move for move in fitting if not cells or set(move.choices["cells"]) == cells)
