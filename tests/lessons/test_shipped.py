"""The five lessons: their form, and their computed answers against the real rules and learners."""

import functools
import itertools
import json
import math
import random
import re
import statistics
from fractions import Fraction

import msgspec
import pytest

from agents.cartpole import ase_ace
from agents.tabular.grid_world import GridWorld
from agents.tabular.q_learning import QLearner
from games.core import CHANCE, get_game
from games.twenty48 import parse_board, position
from playground.lessons.library import shipped
from playground.lessons.pictures import PICTURES
from playground.stepper import exhibit as stepper
from tests.support.server import ROOT

NAMES = ["matchboxes", "rewards", "looking-ahead", "luck-or-skill", "hunch-to-program"]


def english(text):
    return text["en"] if isinstance(text, dict) else text


def step(name, words):
    (found,) = (each for each in shipped()[name].lesson.steps if words in english(each.title))
    return found


def task(name, number):
    return shipped()[name].lesson.tasks[number - 1]


def right(question):
    return english(question.choices)[question.answer - 1]


def numbers(text):
    found = re.findall(r"[−+]?\d[\d,]*(?:\.\d+)?", english(text))
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def drawn(picture):
    """The numbers in a picture, in the order of its file."""
    svg = (ROOT / f"static/lessons/pictures/{picture}.svg").read_text("utf-8")
    return numbers(" ".join(re.findall(r">([^<]+)</text>", svg)))


def tables_in(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, dict | list):
            yield from tables_in(each)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_takes_45_minutes_and_is_whole_in_both_languages(name):
    lesson = shipped()[name].lesson
    assert sum(each.minutes for each in lesson.steps) == 45
    assert [each.kind for each in lesson.steps[-5:]].count("quiz") == 4
    assert len({each.answer for each in lesson.steps[-4:]}) > 2
    assert len(lesson.tasks) >= 4
    assert all(each.answer for each in lesson.tasks)
    assert all(each.why for each in lesson.steps if each.answer)
    for table in tables_in(msgspec.to_builtins(lesson)):
        assert ("en" in table) == ("de" in table), table
        for key in {"text", "notes", "why", "summary"} & table.keys():
            assert isinstance(table[key], dict), table


def test_the_lessons_and_the_pictures_are_all_listed():
    assert list(shipped()) == NAMES
    assert {path.stem for path in (ROOT / "static/lessons/pictures").iterdir()} == set(PICTURES)


# Games of turns


def played(game, moves):
    rules = get_game(game)
    return rules, functools.reduce(rules.apply, moves, rules.start(rules.settings({})))


def wins_within(rules, state, seat, plies):
    """Whether the seat wins in so many plies, against every defence."""
    if outcome := rules.outcome(state):
        return outcome.winner == seat
    later = (rules.apply(state, action) for action in rules.legal_actions(state))
    needs = any if rules.actor(state) == seat else all
    return plies > 0 and needs(wins_within(rules, each, seat, plies - 1) for each in later)


def moves_after_which(board, winner, plies):
    rules, state = played(board.game, board.moves)
    actions = rules.legal_actions(state)
    return {each for each in actions if wins_within(rules, rules.apply(state, each), winner, plies)}


def test_hexapawn_is_as_the_lesson_says():
    rules, start = played("hexapawn", [])
    assert wins_within(rules, start, 1, 9)
    rules, on_the_lid = played("hexapawn", ["a1-a2"])
    wins = [
        wins_within(rules, rules.apply(on_the_lid, each), 1, 9)
        for each in ("b3-a2", "b3-b2", "c3-c2")
    ]
    assert (wins, len(rules.legal_actions(on_the_lid))) == ([True, False, False], 3)
    board = task("matchboxes", 2).board
    assert len(rules.legal_actions(played(board.game, board.moves)[1])) == 4
    assert moves_after_which(board, 1, 0) == {"b2-b1", "b2-c1"}
    beads = drawn("many-beads")
    assert numbers(right(step("matchboxes", "How likely"))) == [100 * beads.count(2) / len(beads)]


@pytest.mark.parametrize(
    ("words", "winner", "plies", "columns"),
    [("loses at once", 1, 1, {"3", "7"}), ("Which column wins", 0, 2, {"3", "6"})],
)
def test_each_connect_four_question_has_one_right_choice(words, winner, plies, columns):
    question = step("looking-ahead", words)
    assert moves_after_which(question.board, winner, plies) == columns
    assert [each for each in english(question.choices) if each[-1] in columns] == [right(question)]


def test_the_other_boards_of_looking_ahead():
    rules, first = played("connect-four", step("looking-ahead", "Connect Four").board.moves)
    assert rules.outcome(first).winner == 0
    assert moves_after_which(task("looking-ahead", 2).board, 0, 2) == {"a1"}


def test_the_pictured_trees():
    worst = [min(drawn("tree")[at : at + 2]) for at in (0, 2, 4)]
    question = step("looking-ahead", "Which move does minimax")
    assert (numbers(question.why)[:3], question.answer) == (worst, worst.index(max(worst)) + 1)
    worst = [min(drawn("wide-tree")[at : at + 3]) for at in (0, 3, 6)]
    assert numbers(task("looking-ahead", 1).answer)[:4] == [*worst, max(worst)]
    assert right(step("looking-ahead", "10 moves ahead")) == f"{round(7**10, -7) // 10**6} million"
    outcomes = drawn("chance-tree")
    mean = sum(outcomes[at] * outcomes[at + 1] for at in (4, 6)) / 100
    assert numbers(right(step("luck-or-skill", "expected value of move B"))) == [mean]


def values_in(shown):
    """Those that the stepper gives the moves, and then the root."""
    options = {name: value for name, value in shown.exhibit.items() if name != "name"}
    return [each["value"] for each in stepper.trace(options)["steps"] if each["kind"] == "value"]


def test_the_notes_and_answers_on_the_steppers_trees_are_the_searches():
    question, shown = step("looking-ahead", "move B really"), step("looking-ahead", "Minimax")
    assert numbers(right(question)) == [values_in(question)[question.exhibit["stop"]]]
    assert numbers(shown.notes) == values_in(shown)
    assert values_in(step("looking-ahead", "real game"))[-1] == 1
    assert numbers(step("luck-or-skill", "The expected value").notes)[4:10:5] == [18, 14]
    for name, words in [("luck-or-skill", "The expected value"), ("hunch-to-program", "next step")]:
        assert values_in(step(name, words)) == [18, 14, 18]


# Rewards


def trained(*rows, **rewards):
    learner = QLearner(GridWorld(rows, **rewards), random.Random(1).random, exploration=1)
    for _ in range(300):
        learner.walk()
    return learner


def test_the_sums_and_values_in_the_pictured_mazes_are_what_q_learning_finds():
    maze = trained("..#o", "....", "P.G.")
    free = [square for square in maze.world.states() if not maze.world.is_end(square)]
    assert numbers(task("rewards", 1).answer) == list(map(maze.value, free))
    usual, strict = trained("G.P...o"), trained("G.P...o", step=-20)
    assert numbers(right(step("rewards", "walk to the pill"))) == [usual.value(2)]
    assert (strict.route()[-1], strict.value(2)) == (0, -50)
    assert right(step("rewards", "strict")) == "Run into the ghost"
    assert drawn("values")[1:5] == list(map(usual.value, range(2, 6)))


def test_the_poles_stages_are_one_run_of_the_real_learner():
    shown = json.loads((ROOT / "static/lessons/exhibits/pole-weights.json").read_text("utf-8"))
    learner = ase_ace.learner_for(ase_ace.Recipe(), shown["seed"])
    weights = {0: learner.actor.tolist()} | {each.games: learner.actor.tolist() for each in learner}
    assert [stage["trials"] for stage in shown["stages"]] == [0, 20, 40, 60]
    for stage in shown["stages"]:
        assert stage["actor"] == pytest.approx(weights[stage["trials"]], abs=0.051)
    assert learner.longest == learner.recipe.goal


# Luck


def test_the_dice_and_the_length_of_a_fair_match():
    rolls = list(itertools.product(range(1, 7), repeat=2))
    assert right(step("luck-or-skill", "You need a 6")) == str(sum(6 in roll for roll in rolls))
    moves = [{a, b, a + b, *([3 * a, 4 * a] if a == b else [])} for a, b in rolls]
    assert f"{sum(6 in each for each in moves)} of 36" in english(task("luck-or-skill", 1).answer)

    def leads(games, chance=Fraction(6, 10)):
        wins = range(games // 2 + 1, games + 1)
        return sum(math.comb(games, n) * chance**n * (1 - chance) ** (games - n) for n in wins)

    needed = next(games for games in itertools.count(1) if leads(games) >= 0.95)
    assert right(step("luck-or-skill", "Ada wins")) == f"About {round(needed, -1)}"
    assert round(1 / (1 - leads(11))) == 4


# 2048

TWENTY48 = get_game("2048")


def slides(state):
    """Each move's state, points and cells, before the new tile."""
    for action in TWENTY48.legal_actions(state):
        after = TWENTY48.apply(state, action)
        yield action, after, after.score - state.score


def starter(points, cells):
    return points + 10 * cells.count(0)


def judged(board):
    state = position(parse_board(board.position))
    return {action: starter(points, after.cells) for action, after, points in slides(state)}


def test_the_numbers_that_the_starter_gives():
    question = step("hunch-to-program", "sliding up")
    values = judged(question.board)
    assert (right(question), values["W"], values["E"]) == (str(values["N"]), 104, 104)
    values, answer = judged(task("hunch-to-program", 1).board), task("hunch-to-program", 1).answer
    assert numbers(answer)[2::3] == [values["W"], values["N"]]
    question = step("hunch-to-program", "Which move does it take")
    values = [points + 10 * empty for points, empty in map(numbers, english(question.choices))]
    assert (numbers(question.why), question.answer) == (values, values.index(max(values)) + 1)


def mean_score(judge, games=20):
    scores, chance = [], random.Random(1)
    for _ in range(games):
        state = TWENTY48.start({})
        while not TWENTY48.outcome(state):
            if TWENTY48.actor(state) == CHANCE:
                actions, weights = zip(*TWENTY48.chance_outcomes(state), strict=True)
                state = TWENTY48.apply(state, chance.choices(actions, weights)[0])
            else:
                state = max(slides(state), key=lambda each: judge(each[2], each[1].cells))[1]
        scores.append(state.score)
    return statistics.mean(scores)


def test_the_corner_does_not_help_the_starter_and_similar_neighbours_do():
    pairs = [(at, at + 1) for at in range(16) if at % 4 < 3] + [(at, at + 4) for at in range(12)]
    plain = mean_score(starter)
    assert 2500 < plain < 3700
    assert mean_score(lambda points, cells: starter(points, cells) + cells[0]) < 1.1 * plain
    similar = mean_score(lambda points, c: points - sum(abs(c[a] - c[b]) for a, b in pairs))
    assert 1.6 < similar / plain < 2.6
