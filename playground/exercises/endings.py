"""An exercise's ending in a terminal: the student's code plays or learns, and says how it goes."""

import json
import random
from collections.abc import Callable, Iterator
from typing import Any

from games.core import InputError, Json, get_game
from playground.bots.kit_rules import files_of_kit
from playground.bots.kits import twenty48
from playground.exercises.boards import Board, board_as_text, board_of
from playground.exercises.exercise import Exercise
from playground.exercises.process import KitProcess, NoReply, running_kit, running_solution

_MOVE_SECONDS = 10
_OPPONENTS = ("casual", "intermediate", "advanced")
_FIRST_NOTED_TILE, _MOST_MOVES = 128, 5000

_Say = Callable[..., str]


class EndingStopped(Exception):
    """Code that has passed the check may yet fail at its real task. The message says how."""


def ending_lines(
    exercise: Exercise, programming_language: str, source: str, language: str, seed: int
) -> Iterator[str]:
    """Raises EndingStopped."""
    texts = exercise.texts(language, programming_language)

    def say(message: str, **facts: Any) -> str:
        return texts.say(message, language, **facts)

    if not exercise.game:
        yield from _performed(exercise, programming_language, source, language, say)
        return
    folder, play = ("twenty48", _play_2048) if exercise.game == "2048" else ("turns", _play_duels)
    files = files_of_kit(folder, exercise.game, programming_language)
    name = "bot.py" if programming_language == "python" else "bot.js"
    with running_kit(files | {name: exercise.bot(programming_language, source)}) as bot:
        try:
            yield from play(bot, exercise.game, say, seed)
        except (NoReply, InputError, ValueError, LookupError, TypeError):
            raise EndingStopped(say("bot-failed", seconds=_MOVE_SECONDS)) from None


def _performed(
    exercise: Exercise, programming_language: str, source: str, language: str, say: _Say
) -> Iterator[str]:
    with running_solution(exercise, programming_language, source) as solution:

        def call(request: Json, seconds: float = 5) -> Any:
            reply = solution.ask(request | {"seconds": seconds})
            if stop := reply["stop"]:
                function = stop.get("function") or exercise.functions[0]
                sentence = say(f"stop-{stop['kind']}", function=function, seconds=seconds)
                place = say("line", line=stop["line"]) if stop.get("line") else ""
                where = ": ".join(filter(None, (place, stop.get("detail"))))
                raise EndingStopped(f"{sentence}\n{where}".strip())
            return reply["result"]

        yield from exercise.perform(call, language)


def _move_of(bot: KitProcess, line: str) -> str:
    return str(json.loads(bot.ask_line(line, _MOVE_SECONDS))["action"])


def _play_2048(bot: KitProcess, _game: str, say: _Say, seed: int) -> Iterator[str]:
    """By the kit's rules, which need not be compiled first."""
    chance = random.Random(seed)

    def with_new_tile(before: Any) -> Board:
        spawns = twenty48.spawns(tuple(map(tuple, before)))
        return list(map(list, chance.choices(spawns, [each.chance for each in spawns])[0].board))

    board, points, moves, noted = (
        with_new_tile(with_new_tile(board_of({}))),
        0,
        0,
        _FIRST_NOTED_TILE,
    )
    while (
        legal := {each.direction: each for each in twenty48.moves(board)}
    ) and moves < _MOST_MOVES:
        move = legal[_move_of(bot, f"{{{json.dumps(board)[1:-1]}}}")]
        board, points, moves = with_new_tile(move.board), points + move.points, moves + 1
        if max(map(max, board)) >= noted:
            yield say("tile-reached", tile=noted, moves=moves)
            noted *= 2
    yield board_as_text(board)
    yield say("game-scored", points=points, moves=moves)


def _play_duels(bot: KitProcess, game: str, say: _Say, seed: int) -> Iterator[str]:
    from agents.core import Budget
    from agents.core.registry import named_agent

    rules: Any = get_game(game)
    for level in _OPPONENTS:
        opponent, state = named_agent(game, level, seed=seed), rules.start({})
        history: list[str] = []
        while (seat := rules.actor(state)) is not None:
            line = json.dumps({"seat": seat, "history": history, "since": 0, "results": []})
            history.append(opponent.decide(state, Budget()).action if seat else _move_of(bot, line))
            state = rules.apply(state, history[-1])
        view = rules.view(state)
        cells, width = view["cells"].translate(str.maketrans("ry", "XO")), view["columns"]
        rows = (" ".join(cells[at : at + width]) for at in range(0, len(cells), width))
        result = {0: "won", 1: "lost", None: "drawn"}[rules.outcome(state).winner]
        yield "\n".join(["", *rows, say(f"game-{result}", level=say(level), moves=len(history))])
