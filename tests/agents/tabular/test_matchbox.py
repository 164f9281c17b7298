import random

import pytest

from agents.tabular.matchbox import MACHINE, MOST_BEADS, PERSON, Machine, graph_of
from games.classics import hexapawn, tic_tac_toe

GAMES = {"hexapawn": hexapawn.GAME, "tic-tac-toe": tic_tac_toe.GAME}


def ways_to_beat(machine, game=(0,)):
    position = machine.positions[game[-1]]
    beads = [1] * len(position.followers)
    if position.actor == MACHINE:
        beads = machine.beads(game[-1], len(game) // 2 - 1)
    if not any(beads) and machine.result(game) == "loss":
        yield list(game)
    for follower, count in zip(position.followers, beads, strict=True):
        if count:
            yield from ways_to_beat(machine, (*game, follower))


def play_a_careful_person(machine, luck):
    """They win at once if they can, and otherwise avoid losing at once."""
    game, positions = [0], machine.positions
    while (position := positions[game[-1]]).actor is not None:
        if position.actor == MACHINE:
            game.append(machine.move(game[-1], len(game) // 2 - 1, luck))
            continue
        choices = [move.to for move in position.moves]
        wins = [at for at in choices if positions[at].winner == PERSON]
        replies = {at: [positions[to].winner for to in positions[at].followers] for at in choices}
        safe = [at for at in choices if MACHINE not in replies[at]]
        game.append(luck.choice(wins or safe or choices))
    machine.learn(game)
    return machine.result(game)


@pytest.mark.parametrize(("name", "boxes"), [("hexapawn", 19), ("tic-tac-toe", 289)])
def test_following_the_graph_plays_the_game_of_the_file(name, boxes):
    rules, graph, luck = GAMES[name], graph_of(name), random.Random(1)
    actions = {path: action for action, path in graph.paths.items()}
    assert sum(each.actor == MACHINE for each in graph.positions) == boxes
    for _ in range(200):
        state, position, order = rules.start({}), graph.positions[0], graph.symmetries[0]
        while position.actor is not None:
            moves = {actions[tuple(order[at] for at in each.path)]: each for each in position.moves}
            assert sorted(moves) == sorted(rules.legal_actions(state))
            action = luck.choice(sorted(moves))
            state, position = rules.apply(state, action), graph.positions[moves[action].to]
            order = [order[at] for at in graph.symmetries[moves[action].symmetry]]
            assert "".join(rules.view(state)["cells"][at] for at in order) == position.cells
        assert position.winner == rules.outcome(state).winner


@pytest.mark.parametrize("seed", range(10))
def test_each_loss_at_hexapawn_costs_one_bead_and_after_at_most_16_it_cannot_lose(seed):
    machine, luck, losses = Machine("hexapawn"), random.Random(seed), 0
    while ways := list(ways_to_beat(machine)):
        machine.learn(luck.choice(ways))
        losses += 1
        assert sum(beads.count(0) for beads in machine.boxes.values()) == losses
    assert 5 <= losses <= 16


def test_it_resigns_at_an_empty_box_and_the_bead_that_led_there_goes():
    machine = Machine("hexapawn")
    game = next(each for each in ways_to_beat(machine) if len(each) > 4)[:4]
    box = machine.positions[game[3]]
    machine.boxes[box.cells] = [0] * len(box.followers)
    assert machine.move(game[3], 1, random.Random(1)) is None
    machine.learn(game)
    assert machine.beads(game[1], 0)[machine.positions[game[1]].followers.index(game[2])] == 0


def test_a_class_of_400_games_halves_its_losses_at_tic_tac_toe():
    early = late = 0
    for seed in range(5):
        machine, luck = Machine("tic-tac-toe"), random.Random(seed)
        results = [play_a_careful_person(machine, luck) for _ in range(400)]
        early, late = early + results[:100].count("loss"), late + results[300:].count("loss")
        assert all(0 < max(beads) <= MOST_BEADS for beads in machine.boxes.values())
    assert late < early / 2
