"""The model in Pac-Man's kits against the server's rules."""

import json
import random

import pytest

from games.core import Seed, tick_word
from games.pacman.game import PACMAN
from games.pacman.layout import INPUTS
from games.pacman.records import CLEARED
from games.pacman.state import State
from playground.bots import downloads
from playground.bots.descriptor import get_bot_game
from tests.support.pacman import arrange

# Each steps by the line's `move`, and answers for chance with the headings that it `chose`.
# A ghost that is eaten or turned round does not show its choice, which then does not matter.
STEPPERS = {
    "python": """import json, kit
def choose(state):
    guessed, before = [], repr(state)
    def guess(_state, number, ways):
        guessed.append(number)
        return state.chose[number] if state.chose[number] in ways else ways[0]
    after = dict(vars(kit.step(state, state.move, guess)), maze=None, guessed=guessed)
    assert repr(state) == before
    return json.dumps(after, default=vars)
""",
    "javascript": """function choose(state) {
  const [guessed, before] = [[], JSON.stringify(state)];
  const guess = (_state, number, ways) =>
    guessed.push(number) && (ways.includes(state.chose[number]) ? state.chose[number] : ways[0]);
  const after = { ...kit.step(state, state.move, guess), maze: null, guessed };
  return JSON.stringify(state) === before && JSON.stringify(after);
}""",
}
NEVER_GUESSED = {"aggressive": [0, 1, 2, 3], "legacy2": [0, 1, 2, 3], "legacy": [0, 1, 2]}
NOT_COMPARED = ("version", "bank", "fruit", "maze")


def lines_of(states):
    protocol = get_bot_game("pacman").new_protocol(0)
    return [json.loads(protocol.line(state, 1)) for state in states]


def whole_lines_of(states):
    known = {}
    return [known := known | line for line in lines_of(states)]


def changed(state, **fields):
    world = state.record()
    for name, value in fields.items():
        world[name] = value
    return State.of(state.settings, world)


def wander(state, ticks):
    """Each tick as (before, move, after). She never turns round, and now and then stands."""
    luck, steps = random.Random(1), []
    while len(steps) < ticks and not state.is_over:
        pacman = state.record()["pacman"]
        ways = [way for way in state.layout.nodes[pacman["node"]].exits if way ^ 2 != pacman[1]]
        move = INPUTS[luck.choice(ways)] if luck.random() < 0.9 else "-"
        after = PACMAN.step(state, [move], tick_word(Seed.from_text("1"), state.tick))
        steps.append((state, move, after))
        state = after
    return steps


def compare(ask, language, steps):
    """Gives the events that the model got right, and the ghosts for which it had to guess."""
    befores, moves, afters = zip(*steps, strict=True)
    ends = [after.ending or after for after in afters]
    lines = [
        line | {"move": move, "chose": [INPUTS[way] for way in end.record()["ghosts"]["heading"]]}
        for line, move, end in zip(lines_of(befores), moves, ends, strict=True)
    ]
    settings = befores[0].settings
    known = {"rules": settings.rules, "ghosts": settings.ghosts}
    answers = map(json.loads, ask("pacman", STEPPERS[language], map(json.dumps, lines), **known))
    events, guessed = set(), set()
    for found, after, expected in zip(answers, afters, whole_lines_of(afters), strict=True):
        happened = PACMAN.view(after.ending or after)["events"]
        flags = [found[name] for name in ("died", "cleared", "over")]
        assert flags == [after.has_died, bool(after.events & CLEARED), after.is_over]
        names = ["tick", "level", "score", "lives"] if found["cleared"] else expected
        for name in set(names).difference(NOT_COMPARED):
            assert found[name] == expected[name], (name, after.tick)
        events.update(happened)
        guessed.update(found["guessed"])
    return events, guessed


@pytest.mark.parametrize(
    ("rules", "team", "level"),
    [
        ("arcade", "ms", 0),
        ("arcade", "classic", 4),
        ("arcade", "legacy", 1),
        ("competition", "legacy2", 1),
        ("competition", "starter", 0),
    ],
)
def test_a_step_is_the_servers_wherever_chance_has_no_say(ask, language, rules, team, level):
    start = arrange(rules, team, level=level)
    world = start.record()
    world["ghosts"]["lair"] = [2, 10, 20, 30]
    start = changed(State.of(start.settings, world), lives=9, score=9800)
    events, guessed = compare(ask, language, wander(start, 600))
    assert events >= {"pill", "power", "life"}
    assert not guessed.intersection(NEVER_GUESSED.get(team, ()))


@pytest.mark.parametrize("rules", ["arcade", "competition"])
def test_eating_a_ghost_dying_and_clearing_a_maze_are_the_servers(ask, language, rules):
    meeting = {"pacman": (12, 4, "E"), "ghosts": [(20, 4, "W")]}
    steps = wander(arrange(rules, **meeting, edible_ticks=30), 150)
    steps += wander(arrange(rules, **meeting), 10) + wander(arrange(rules, **meeting, lives=1), 10)
    steps += wander(arrange(rules, pacman=(12, 4, "E"), pills=[(16, 4)]), 4)
    events, guessed = compare(ask, language, steps)
    assert events >= {"ghost", "died", "cleared"} and any(after.is_over for *_, after in steps)
    assert not guessed


def test_following_a_corridor_stops_at_the_next_junction(compute):
    state = PACMAN.start({"ghosts": "aggressive"})
    [(tick, node, score)] = compute(
        "pacman",
        map(json.dumps, lines_of([state])),
        python="[(y := kit.follow(x, 'up')).tick, y.pacman.node, y.score]",
        javascript="((y) => [y.tick, y.pacman.node, y.score])(kit.follow(x, 'up'))",
        ghosts="aggressive",
    )
    move, passed = "N", []
    for _ in range(tick):
        state = PACMAN.step(state, [move], 0)
        here, heading = state.record()["pacman"][["node", "heading"]].tolist()
        ways = [way for way in state.layout.nodes[here].exits if way != heading ^ 2]
        move = INPUTS[ways[0]]
        passed.append(len(ways))
    assert (here, state.score) == (node, score)
    assert set(passed[:-1]) == {1} and passed[-1] > 1


def test_the_search_starter_turns_away_from_a_ghost_that_it_would_meet(ask, language):
    state = arrange("arcade", pacman=(12, 4, "E"), ghosts=[(20, 4, "W")])
    source = downloads.starter("pacman", language, "search")
    lines = map(json.dumps, lines_of([state]))
    assert ask("pacman", source, lines, ghosts="aggressive") == ["W"]
