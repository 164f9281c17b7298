"""A trace says what the searches find, within the stepper's limits."""

import json
import math
import random

import pytest

from agents.core import Budget
from agents.search.expectimax import Expectimax
from agents.search.minimax import Minimax
from agents.search.uct import Uct
from games.core import CHANCE, InputError, game_names
from games.core.registry import game_info
from playground.stepper import exhibit, traces
from playground.stepper.examples import EXAMPLES
from playground.stepper.options import Options
from playground.stepper.positions import Position
from playground.stepper.traces import trace_of

THREE_EMPTY = ("b2", "a3", "c3", "a1", "a2", "b3")
DICE_3_1 = "4HPwATDgc/ABMA:MIEFAAAAAAAE"


def told(trace):
    """Each step's kind, node and value."""
    steps = trace["steps"][1:]
    return [(step["kind"], trace["nodes"][step["node"]]["move"], step["value"]) for step in steps]


def chosen(trace):
    return trace["nodes"][trace["steps"][-1]["best"]]["move"]


def children(trace, parent):
    return [at for at, node in enumerate(trace["nodes"]) if node["parent"] == parent]


def test_the_tiny_examples_have_the_values_that_the_lessons_quote():
    minimax, expectimax = trace_of(Options("minimax")), trace_of(Options("expectimax"))
    assert [each[1:] for each in told(minimax)] == [("A", 4), ("B", 2), ("C", 6), ("", 6)]
    assert [each[1:] for each in told(expectimax)] == [("A", 18), ("B", 14), ("", 18)]
    assert (chosen(minimax), chosen(expectimax), chosen(trace_of(Options("uct")))) == tuple("CAB")
    assert chosen(trace_of(Options("expectimax", percent=50))) == "B"


def test_alpha_beta_skips_the_twelve_when_its_bounds_meet():
    trace = trace_of(Options("alpha-beta"))
    (cut,) = [step for step in trace["steps"] if step["kind"] == "cut"]
    assert (cut["alpha"], cut["beta"], cut["value"], cut["bound"]) == (4, 2, 2, "at most")
    assert [trace["nodes"][each]["value"] for each in cut["skipped"]] == [12]
    assert [value for kind, _, value in told(trace) if kind == "leaf"] == [4, 9, 2, 6, 7]


def test_alpha_betas_values_and_bounds_are_true_of_any_numbers():
    choose, bounds = random.Random(1), set()
    for _ in range(200):
        leaves = tuple(choose.randint(-3, 3) for _ in range(12))
        whole, pruned = (
            trace_of(Options(algorithm, "deeper", leaves))
            for algorithm in ("minimax", "alpha-beta")
        )
        truth = {step["node"]: step["value"] for step in whole["steps"][1:]}
        for step in pruned["steps"][1:]:
            true = truth.get(step["node"], whole["nodes"][step["node"]].get("value"))
            bounds.add(bound := step.get("bound"))
            holds = {"at most": true <= step["value"], "at least": true >= step["value"]}
            assert holds.get(bound, true == step["value"]), leaves
        assert "bound" not in pruned["steps"][-1]
        assert chosen(pruned) == chosen(whole)
    assert bounds == {None, "at most", "at least"}


@pytest.mark.parametrize("game", game_names())
def test_every_game_has_a_trace_with_the_searchs_own_value(game):
    has_chance, sizes = game_info(game).has_chance, game_info(game).sizes
    algorithm, method = ("expectimax", Expectimax) if has_chance else ("alpha-beta", Minimax)
    depth = 1 if has_chance else 2
    options = Options(algorithm, game=game, size=min(sizes, default=0), depth=depth)
    trace, position = trace_of(options), Position(options)
    value = method(position.rules, evaluate=position.evaluate).search(position.state, depth)
    assert trace["steps"][-1]["value"] == pytest.approx(value, abs=1e-6)
    assert not trace["searched"]["is_reduced"]
    assert all(node["view"] for node in json.loads(json.dumps(trace))["nodes"])


@pytest.mark.parametrize("game", ["2048", "backgammon"])
def test_a_chance_node_is_the_weighted_mean_of_its_outcomes(game):
    trace = trace_of(Options("expectimax", game=game, width=2))
    values = {step["node"]: step["value"] for step in trace["steps"][1:]}
    assert children(trace, 0)
    for node in children(trace, 0):
        shares = {each: trace["nodes"][each]["probability"] for each in children(trace, node)}
        assert sum(shares.values()) == pytest.approx(1)
        assert len(set(shares.values())) == 2
        mean = sum(share * values[each] for each, share in shares.items())
        assert values[node] == pytest.approx(mean, abs=1e-5)


def test_backgammon_makes_the_five_point_with_3_1_from_either_seat():
    for start in ({"position": DICE_3_1}, {"moves": ("opening 3-1",)}, {"moves": ("opening 1-3",)}):
        trace = trace_of(Options("expectimax", game="backgammon", depth=1, **start))
        assert chosen(trace) == "8/5 6/5"
        assert 0.05 < trace["steps"][-1]["value"] < 0.2


def test_2048_counts_the_points_still_to_gain():
    moves = ("2@0", "2@1", "W", "4@1")
    trace = trace_of(Options("expectimax", game="2048", moves=moves, depth=1))
    assert told(trace) == [("leaf", "→", 8), ("leaf", "↓", 0), ("leaf", "←", 8), ("value", "", 8)]


def test_chance_is_drawn_until_a_seat_acts_and_undo_goes_back_to_a_choice():
    first = Position(Options(game="2048"))
    assert [entry.actor for entry in first.log] == [CHANCE, CHANCE]
    assert first.describe()["kept"] is None
    moves = (*first.describe()["moves"], first.rules.legal_actions(first.state)[0])
    setup = Position(Options(game="2048", moves=moves)).describe()
    assert (len(setup["moves"]), setup["kept"]) == (4, 2)


@pytest.mark.parametrize("phases", [False, True])
def test_uct_counts_what_the_search_counts(phases):
    options = Options("uct", game="tic-tac-toe", simulations=60, seed=3, phases=phases)
    trace, position = trace_of(options), Position(options)
    decision = Uct(position.rules, 3, simulations=60).decide(position.state, Budget())
    counts = {node: rest for step in trace["steps"] for node, *rest in step.get("counts", [])}
    shown = {trace["nodes"][each]["move"]: counts[each] for each in children(trace, 0)}
    for each in decision.candidates:
        visits = each.details["visits"]
        assert shown[each.action] == pytest.approx([visits, visits * (each.value + 1) / 2])
    assert chosen(trace) == decision.action
    kinds = ["select", "expand", "play out", "back up"] if phases else ["simulation"] * 4
    assert [step["kind"] for step in trace["steps"][1:5]] == kinds


@pytest.mark.parametrize("game", ["", "tic-tac-toe"])
def test_ucts_bounds_are_the_choosers_share_of_wins_plus_a_bonus(game):
    trace, counts, kinds = (
        trace_of(Options("uct", game=game, simulations=120, phases=True)),
        {},
        set(),
    )
    for step in trace["steps"]:
        for node, bound in step.get("bounds", []):
            parent, (visits, wins) = trace["nodes"][node]["parent"], counts[node]
            kinds.add(kind := trace["nodes"][parent]["kind"])
            share = wins / visits if kind == "max" else 1 - wins / visits
            bonus = math.sqrt(math.log(counts[parent][0]) / visits)
            assert bound == pytest.approx(share + bonus, abs=1e-5)
        counts |= {node: rest for node, *rest in step.get("counts", [])}
    assert kinds == {"max", "min"}


def test_a_search_that_is_too_large_is_narrowed_and_then_shortened(monkeypatch):
    monkeypatch.setattr(traces, "MAX_POSITIONS", 100)
    narrowed = trace_of(Options(game="connect-four", depth=9))
    assert narrowed["searched"] == {"depth": 3, "width": 3, "is_reduced": True}
    assert len(narrowed["nodes"]) == 1 + 3 + 9 + 27
    shortened = trace_of(Options(game="tic-tac-toe", depth=9))
    assert shortened["searched"] == {"depth": 2, "width": 0, "is_reduced": True}


@pytest.mark.parametrize("limit", ["MAX_SECONDS", "MAX_BOARD_BYTES", "MAX_POSITIONS"])
@pytest.mark.parametrize("algorithm", ["minimax", "uct"])
def test_each_limit_stops_a_search(monkeypatch, limit, algorithm):
    monkeypatch.setattr(traces, limit, -1)
    with pytest.raises(InputError, match="too large to show"):
        trace_of(Options(algorithm, game="tic-tac-toe"))


def test_a_lessons_step_has_a_beat_for_each_value():
    beats = {name: exhibit.beats(exhibit.check({"algorithm": name})) for name in EXAMPLES}
    assert beats == {"minimax": 4, "alpha-beta": 9, "expectimax": 3, "uct": 11}
    checked = exhibit.check({"game": "tic-tac-toe", "moves": list(THREE_EMPTY), "start": 2})
    assert exhibit.check(checked) == checked
    assert exhibit.beats(checked) == 10
    assert told(exhibit.trace(checked))[-1] == ("value", "", 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"algorithm": "best"}, "algorithm must be one of"),
        ({"leaves": [1, 2]}, "needs 6 numbers, not 2"),
        ({"algorithm": "uct", "leaves": [2] * 12}, "1 for a win or 0 for a loss"),
        ({"start": 3, "stop": 2}, "from 0 to 4"),
        ({"stop": 5}, "from 0 to 4"),
        ({"game": "chess"}, "unknown game"),
        ({"game": "go"}, "stop must name"),
        ({"game": "tic-tac-toe", "moves": ["b2", "b2"]}, "move 2 is not legal"),
        ({"game": "tic-tac-toe", "moves": [*THREE_EMPTY, "c2"]}, "the game is over"),
        ({"colour": "red"}, "there is no field"),
    ],
)
def test_a_lessons_mistake_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        exhibit.check(options)
