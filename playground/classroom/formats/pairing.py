"""Who meets whom, and who moves first. A pair's first player does; a pair with None is a bye."""

import functools
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

import rustworkx

Match = tuple[int, int]
Pair = tuple[int, int | None]
Edge = TypeVar("Edge", bound=Pair)
Cost = tuple[int, ...]
"""Compared as tuples are: any amount of a later figure is better than one more of an earlier."""

MAX_SWISS_IMBALANCE = 2
_SWISS_ATTEMPTS = 20


class History:
    """What the pairs so far mean for the next round."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        self.pairs = list(pairs)
        self.matches = [(first, second) for first, second in self.pairs if second is not None]
        self.byes = Counter(first for first, second in self.pairs if second is None)
        self.balance = Counter[int]()
        """By player, first moves minus second moves."""
        self.was_first: dict[int, bool] = {}
        self._met = Counter(map(frozenset, self.matches))
        for first, second in self.matches:
            self.balance.update({first: 1, second: -1})
            self.was_first |= {first: True, second: False}

    def meetings(self, one: int, other: int) -> int:
        return self._met[frozenset((one, other))]

    def seated(self, one: int, other: int) -> Match:
        """Whoever has moved first less often does so now, or else whoever last moved second."""
        first, second = sorted(
            (one, other), key=lambda player: (self.balance[player], self.was_first.get(player, 0.5))
        )
        return first, second

    def both_want_one_side(self, one: int, other: int) -> bool:
        return self.balance[one] * self.balance[other] > 0

    def strains_sides(self, one: int, other: int) -> bool:
        """Whether a match would take one of them past a Swiss tournament's limit."""
        first, second = self.seated(one, other)
        return max(self.balance[first] + 1, 1 - self.balance[second]) > MAX_SWISS_IMBALANCE


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def elimination_rounds(players: int) -> int:
    return max(1, math.ceil(math.log2(players)))


def swiss(
    points: Mapping[int, float], history: History, luck: random.Random, *, is_last: bool
) -> list[Pair]:
    """`points` lists the players from the top of the ranking down.

    What matters most comes first: no second bye, the fewest rematches, sides within the limit,
    the bye for the lowest, equal points, no weaker opponent on top of a bye, alternating sides,
    and neighbours in the ranking.
    """
    ranking = list(points)
    rank = {player: at for at, player in enumerate(ranking)}
    # With few opponents left to choose from, uneven sides could not be made good later.
    played = 2 * len(history.matches) / len(ranking)
    sides_first = played >= max(len(ranking) / 3, elimination_rounds(len(ranking)))

    def cost(blur: int, one: int, other: int | None) -> Cost:
        faults = _faults(history, one, other)
        if other is None:
            return *faults, len(ranking) - rank[one], 0, 0, 0, 0, 0
        # A gap counts for more at the top, where the tournament is decided.
        higher, lower = round(2 * points[one]), round(2 * points[other])
        gap = (higher - lower) ** 2 * higher + luck.randrange(blur**3)
        clash = history.both_want_one_side(one, other)
        is_spared_again = points[one] > points[other] and history.byes[one] > 0
        wishes = (clash, gap, is_spared_again) if sides_first else (gap, is_spared_again, clash)
        return *faults, 0, history.meetings(one, other), *wishes, abs(rank[one] - rank[other])

    # The best round may leave no good one to follow it. Each further attempt minds points less.
    attempts = []
    for blur in range(1, _SWISS_ATTEMPTS + 1):
        cheapest = _cheapest_pairs(ranking, functools.partial(cost, blur))
        pairs = [_seated_by_lot(pair, history, luck) for pair in cheapest]
        after = History(history.pairs + pairs)
        if is_last or not any(ahead := _faults_ahead(ranking, after, counts_clashes=sides_first)):
            return pairs
        attempts.append((ahead, pairs))
    return min(attempts, key=lambda attempt: attempt[0])[1]


def late_matches(players: Sequence[int], history: History, luck: random.Random) -> list[Pair]:
    """Among those who have no game in a Swiss round that has begun: as many as have no fault."""
    edges = {
        pair: (0,)
        for pair in itertools.combinations(players, 2)
        if not any(_faults(history, *pair))
    }
    return [_seated_by_lot(pair, history, luck) for pair in _matching(edges)]


def knock_out(survivors: Sequence[int], history: History, luck: random.Random) -> list[Pair]:
    """The first of `survivors` get the byes that make the next field a power of two."""
    byes = 2 ** elimination_rounds(len(survivors)) - len(survivors)
    matches = opposite_sides(survivors[byes:], history, luck)
    return matches + [(player, None) for player in survivors[:byes]]


def opposite_sides(players: Sequence[int], history: History, luck: random.Random) -> list[Pair]:
    """Whoever is most due to move first meets whoever is least. An odd last player is left out."""
    half = len(players) // 2
    by_balance = sorted(players[: 2 * half], key=history.balance.__getitem__)
    pairs = zip(by_balance[:half], reversed(by_balance[half:]), strict=True)
    return [_seated_by_lot(pair, history, luck) for pair in pairs]


def owed_matches(players: Sequence[int], history: History) -> list[Match]:
    """Those that a round robin among these players still needs."""
    return [pair for pair in itertools.combinations(players, 2) if not history.meetings(*pair)]


def round_robin(
    drawn: Sequence[int], here: Sequence[int], free: Sequence[int], history: History, number: int
) -> list[Pair]:
    """As many owed matches as the `free` can play in round `number`, which counts from 0.

    While all who were `drawn` are `here`, that is the round of the circle method.
    """
    rounds = [_circle_round(drawn, each) for each in range(round_robin_rounds(len(drawn)))]
    planned = {frozenset(match): match for matches in rounds for match in matches}
    due = set(rounds[number % len(rounds)])
    owed = [planned[frozenset(pair)] for pair in owed_matches(here, history)]
    left, idle = Counter(itertools.chain(*owed)), set(free)
    # Whoever has the most matches left must not sit out, or the tournament takes a round longer.
    costs = {
        match: (
            2 * len(here) - left[match[0]] - left[match[1]],
            history.both_want_one_side(*match),
            match not in due,
        )
        for match in owed
        if idle.issuperset(match)
    }
    now = set(_matching(costs))
    later = [match for match in owed if match not in now]
    seated = [
        (other, one) if history.balance[one] > history.balance[other] else (one, other)
        for one, other in sorted(now)
    ]
    return list(_evened(seated, later, history))


def _circle_round(drawn: Sequence[int], number: int) -> list[Match]:
    """After every round of this schedule, first and second moves differ by at most one."""
    centre, ring = (None, drawn) if len(drawn) % 2 else (drawn[0], drawn[1:])
    around = [ring[(number - 1 + step) % len(ring)] for step in range(len(ring))]
    matches = [
        (around[-step], around[step]) if step % 2 else (around[step], around[-step])
        for step in range(1, len(ring) // 2 + 1)
    ]
    if centre is not None:
        matches.append((around[0], centre) if number % 2 else (centre, around[0]))
    return matches


def _evened(now: list[Match], later: list[Match], history: History) -> list[Match]:
    """`now`, with sides swapped as needed for the evenest balances after all of `later` too.

    Swapping every match along a chain changes the balances of its two ends alone. Once no chain
    can bring two players closer together, no seating is more even.
    """
    final = History([*history.matches, *now, *later]).balance
    graph = rustworkx.PyDiGraph()
    node = {player: graph.add_node(player) for player in list(final)}
    for matches, reluctance in ((now, len(node)), (later, 1)):
        graph.add_edges_from([(node[first], node[second], reluctance) for first, second in matches])

    def chain() -> Sequence[int]:
        for start in sorted(node, key=final.__getitem__, reverse=True):
            if ends := {node[each] for each in node if final[each] < final[start] - 2}:
                ends &= rustworkx.descendants(graph, node[start])
            if ends:
                end = min(ends, key=lambda each: final[graph[each]])
                return rustworkx.dijkstra_shortest_paths(graph, node[start], end, float)[end]
        return []

    while path := chain():
        for first, second in itertools.pairwise(path):
            graph.add_edge(second, first, graph.get_edge_data(first, second))
            graph.remove_edge(first, second)
        final.update({graph[path[0]]: -2, graph[path[-1]]: 2})
    return [
        (one, other) if graph.has_edge(node[one], node[other]) else (other, one)
        for one, other in now
    ]


def _faults(history: History, one: int, other: int | None) -> Cost:
    """Earlier byes, a rematch, and sides past the limit."""
    if other is None:
        return history.byes[one], 0, 0
    return 0, history.meetings(one, other) > 0, history.strains_sides(one, other)


def _faults_ahead(players: Sequence[int], history: History, *, counts_clashes: bool) -> Cost:
    """Of the best next round. A clash is a pair in which both want one side."""

    def cost(one: int, other: int | None) -> Cost:
        clash = counts_clashes and other is not None and history.both_want_one_side(one, other)
        return *_faults(history, one, other), clash

    costs = itertools.starmap(cost, _cheapest_pairs(players, cost))
    return tuple(map(sum, zip(*costs, strict=True)))


def _seated_by_lot(pair: Pair, history: History, luck: random.Random) -> Pair:
    one, other = pair
    return pair if other is None else history.seated(*luck.sample([one, other], 2))


def _cheapest_pairs(players: Sequence[int], cost: Callable[[int, int | None], Cost]) -> list[Pair]:
    """Everyone is paired, in the order of `players`, and an odd one out has the bye, last."""
    pairs: list[Pair] = list(itertools.combinations(players, 2))
    pairs += [(player, None) for player in players if len(players) % 2]
    return _matching({pair: cost(*pair) for pair in pairs})


def _matching(costs: Mapping[Edge, Cost]) -> list[Edge]:
    """As many of these pairs as share no player, at the least total cost, in their given order."""
    graph = rustworkx.PyGraph()
    node = {each: graph.add_node(each) for each in dict.fromkeys(itertools.chain(*costs))}
    weights = [0] * len(costs)
    for figures in zip(*costs.values(), strict=True):
        # One unit of the figures before outweighs this figure's sum over all the pairs.
        most = max(figures)
        unit = most * len(node) + 1
        weights = [old * unit + most - own for old, own in zip(weights, figures, strict=True)]
    edges = zip(costs, weights, strict=True)
    graph.add_edges_from([(node[one], node[other], weight + 1) for (one, other), weight in edges])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    partner = dict(found) | {other: one for one, other in found}
    return [pair for pair in costs if partner.get(node[pair[0]]) == node[pair[1]]]
