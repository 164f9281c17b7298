"""An actor and a critic with traces, on the 162 boxes of the pole."""

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypedDict

from games.core import Json
from playground.exercises.course.updates import (
    LearningExercise,
    Name,
    as_changes,
    changed,
    first_wrong,
    short,
    training,
    wrong_entry,
)
from playground.exercises.exercise import RIGHT, Difference, is_close
from playground.exercises.kits import pole

Weights = dict[Name, float]
"""By "critic" or "actor", and a box."""

_PARTS = ("critic", "actor")
_TRIALS_A_LINE, _TRACK_COLUMNS = 25, 33


class Answer(TypedDict, total=False):
    value: float
    changes: list[list[tuple[tuple[Literal["critic", "actor"], int], float]]]


class _Step(NamedTuple):
    box: int
    push: int
    reward: float
    after: int
    done: bool


class _Update(NamedTuple):
    error: float
    traces: Weights
    weights: Weights


class ActorCritic(LearningExercise):
    name = "actor-critic"
    functions = ("td_error", "learn")
    kit_files = {
        "python": (
            "exercises/course/actor_critic/driver.py",
            "exercises/kits/pole.py",
            "exercises/kits/tables.py",
        )
    }
    answer_type = Answer
    failure_view = "exercises/learning/pole-failure.js"
    ending = "exercises/learning/pole-ending.js"

    def make_cases(self, chance: random.Random) -> list[Json]:
        cases = [
            *(_case(chance, "td_error", *lengths) for lengths in ((0, 1), (1, 0))),
            *(
                _case(chance, "learn", *lengths)
                for lengths in ((0, 1), (1, 0), (0, 2), (3, 0), (2, 2))
            ),
        ]
        more = (_case(chance, "learn", 4, 2) for _ in itertools.count())
        return self.telling_cases([*cases, next(more)], more)

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        updates = list(_updates(case, mistake))
        if case["function"] == "td_error":
            return {"value": updates[0].error}
        tables = [_weights(case), *(update.weights for update in updates)]
        return {"changes": [as_changes(*pair) for pair in itertools.pairwise(tables)]}

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        steps, updates = _steps(case), _updates(case, mistake)
        if case["function"] == "td_error":
            error, message = next(updates).error, "final-error" if steps[0].done else "error"
            is_right = is_close(error, answer["value"])
            return (
                None
                if is_right
                else Difference((1,), error, answer["value"], message, steps[0]._asdict())
            )
        actual = _weights(case)
        for number, (step, update, changes) in enumerate(
            zip(steps, updates, answer["changes"], strict=True), 1
        ):
            before, actual = actual, changed(actual, changes)
            if wrong := first_wrong(update.weights, actual, [(part, step.box) for part in _PARTS]):
                name, expected, given = wrong
                facts = {"number": number, "entry": _code(name), "old": before.get(name, 0.0)}
                facts |= {"error": update.error, "trace": update.traces.get(name, 0.0)}
                facts |= {"rate": case["settings"][f"{name[0]}_rate"]}
                message = "step" if facts["trace"] else "other"
                return Difference((number, *name), expected, given, message, facts)
        return None

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        number, *name = difference.where if difference else (len(case["steps"]),)
        steps, settings = _steps(case)[:number], case["settings"]
        if case["function"] == "td_error":
            inputs = [f"critic[{box}] = {critic}" for box, critic, _actor in case["boxes"]]
            inputs += [
                f"step = {repr(steps[0]).lstrip('_')}",
                f"td_error(critic, step, {settings['discount']})",
            ]
        else:
            boxes = {box for step in steps for box in (step.box, step.after)}
            inputs = [
                *(f"settings.{key} = {value}" for key, value in settings.items()),
                *(
                    f"critic[{box}], actor[{box}] = {critic}, {actor}"
                    for box, critic, actor in case["boxes"]
                    if box in boxes
                ),
                "steps = [  # box, push, reward, after, done",
                *(f"  {tuple(step)}," for step in steps),
                "]",
            ]
        return {
            "steps": [
                {"cart": cart, **step._asdict()}
                for step, cart in zip(steps, case["carts"], strict=False)
            ],
            "box": name[1] if name else None,
            "inputs": inputs,
            "wrong": wrong_entry(_code(tuple(name)) if name else "td_error(…)", difference),
        }

    def draw_board_as_text(self, drawing: Json, language: str) -> list[str]:
        lines = []
        for number, step in enumerate(drawing["steps"], 1):
            position, _velocity, angle, _spin = step["cart"]
            degrees = math.degrees(angle)
            lean = "|" if abs(degrees) < 1 else "/" if degrees > 0 else "\\"
            cart = f"→[{lean}]" if step["push"] > 0 else f"[{lean}]←"
            track = ("_" * round(14 + 5 * position) + cart).ljust(_TRACK_COLUMNS, "_")
            lines.append(
                f"{number}. {track} {short(degrees, language):>5}°  {step['box']} → {step['after']}"
            )
        return lines

    def perform(self, call: Any, language: str) -> Iterator[str]:
        texts, lengths, shown = self.texts(language), [], 0
        for frame in training(call):
            lengths += frame["lengths"]
            # Twice as many trials to a line each time, since a run may need thousands.
            if len(lengths) >= 2 * shown + _TRIALS_A_LINE:
                mean = sum(lengths[shown:]) / (len(lengths) - shown) / pole.STEPS_A_SECOND
                shown = len(lengths)
                yield texts.say("progress", language, trials=shown, seconds=round(mean, 1))
        yield texts.say("stands" if frame["stands"] else "stuck", language, trials=len(lengths))


def _code(name: Name) -> str:
    return f"brain.{name[0]}[{name[1]}]"


def _steps(case: Json) -> list[_Step]:
    return [_Step(*step) for step in case["steps"]]


def _weights(case: Json) -> Weights:
    return {
        (part, box): float(weight)
        for box, *weights in case["boxes"]
        for part, weight in zip(_PARTS, weights, strict=True)
    }


def _error(weights: Weights, step: _Step, discount: float, mistake: str) -> float:
    to_come = 0 if step.done and mistake != "final-state" else weights["critic", step.after]
    target = step.reward * (mistake != "no-reward") + to_come * (
        1 if mistake == "no-discount" else discount
    )
    error = target - weights["critic", step.box]
    return -error if mistake == "flipped-sign" else error


def _updates(case: Json, mistake: str) -> Iterator[_Update]:
    settings, weights = case["settings"], _weights(case)
    traces: Weights = defaultdict(float)
    decay = {"no-fading": 1, "no-traces": 0}.get(mistake, settings["decay"])
    for step in _steps(case):
        error = first_error = _error(weights, step, settings["discount"], mistake)
        if mistake != "marked-late":
            _mark(traces, step, mistake)
        scale = decay if mistake == "faded-early" else 1
        for part in _PARTS:
            rate = settings["critic_rate" if mistake == "one-rate" else f"{part}_rate"]
            weights = weights | {
                name: weights[name] + rate * error * trace * scale
                for name, trace in traces.items()
                if name[0] == part
            }
            if mistake == "error-again":
                error = _error(weights, step, settings["discount"], mistake)
        yield _Update(first_error, dict(traces), weights)
        if mistake == "marked-late":
            _mark(traces, step, mistake)
        for name in traces:
            traces[name] *= 0 if step.done and mistake != "traces-kept" else decay


def _mark(traces: Weights, step: _Step, mistake: str) -> None:
    box = step.after if mistake == "wrong-state" else step.box
    for part, mark in zip(_PARTS, (1, 1 if mistake == "push-left-out" else step.push), strict=True):
        traces[part, box] = mark + (0 if mistake == "trace-replaced" else traces[part, box])


def _trial(chance: random.Random) -> list[tuple[list[float], _Step]]:
    """Random pushes until the pole falls. Each step comes with the cart after it."""
    cart = (chance.uniform(-1, 1), 0.0, chance.uniform(-0.12, 0.12), chance.uniform(-0.8, 0.8))
    trial = []
    while not pole.has_failed(cart):
        box, push = pole.box_of(cart), chance.choice((-1, 1))
        cart = pole.advance(cart, push)
        done = pole.has_failed(cart)
        step = _Step(box, push, -done, pole.box_of(cart), done)
        trial.append(([round(each, 3) for each in cart], step))
    return trial


def _case(chance: random.Random, function: str, falling: int, standing: int) -> Json:
    """The last steps of a trial, and then some of the next, the first of which changes the box."""
    steps: list[tuple[list[float], _Step]] = []
    while len(steps) < falling:
        steps = _trial(chance)[-falling:]
    while len(steps) < falling + standing:
        trial = _trial(chance)[:-1]
        later = list(itertools.dropwhile(lambda each: each[1].box == each[1].after, trial))
        steps += later[:standing] if len(later) >= standing else []
    boxes = sorted({box for _cart, step in steps for box in (step.box, step.after)})
    tenths = chance.sample(range(1, 10), len(boxes))
    return {
        "function": function,
        "boxes": [
            [box, -tenth / 10, chance.randint(-3, 3)]
            for box, tenth in zip(boxes, tenths, strict=True)
        ],
        "steps": [list(step) for _cart, step in steps],
        "carts": [cart for cart, _step in steps],
        "settings": {
            "actor_rate": chance.choice((2, 4, 10)),
            "critic_rate": chance.choice((0.1, 0.2)),
            "discount": 0.9,
            "decay": chance.choice((0.5, 0.8)),
        },
    }


EXERCISE = ActorCritic()
