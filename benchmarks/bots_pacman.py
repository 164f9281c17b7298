"""The mean score of each Pac-Man starter for bots, on the seeds of the editor's practice.

python -m benchmarks.bots_pacman --games 20 --ticks 6000
"""

import argparse
import json
import os
import shlex
import sys
import tempfile
from pathlib import Path

import django

from agents.core.estimates import estimate
from games.core import Json, Seed, tick_word
from games.pacman.game import PACMAN
from playground.contest.bot_process import BotProcess

PROGRAMS = {"python": [sys.executable, "-S", "run.py"], "javascript": ["node", "run.js"]}


def play(command: str, settings: Json, seed: Seed, ticks: int) -> tuple[int, int]:
    """Gives the score, and the ticks that the game took."""
    from playground.bots.descriptor import get_bot_game

    bot = BotProcess(command, {"PLAYGROUND_SETTINGS": json.dumps(settings)})
    state, lines = PACMAN.start(settings), get_bot_game("pacman").new_protocol(0)
    try:
        while not state.is_over and state.tick < ticks:
            move = bot.ask(lines.line(state, 600), 60).strip()
            state = PACMAN.step(state, [move], tick_word(seed, state.tick))
    finally:
        bot.stop()
    return state.score, state.tick


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--ticks", type=int, default=50_000, help="at which a game is cut off")
    parser.add_argument("--language", choices=PROGRAMS, default="javascript")
    parser.add_argument("--rules", default="arcade")
    parser.add_argument("--ghosts", default="ms")
    given = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "playground.server.settings")
    django.setup()
    from playground.bots import downloads

    settings = PACMAN.settings({"rules": given.rules, "ghosts": given.ghosts})
    seeds = [Seed.from_text(str(number + 1)) for number in range(given.games)]
    for name in ("simple", "search"):
        source = downloads.starter("pacman", given.language, name)
        with tempfile.TemporaryDirectory() as folder:
            for path, text in downloads.project("pacman", given.language, source).items():
                Path(folder, path).write_text(text, "utf-8")
            *program, script = PROGRAMS[given.language]
            command, before = shlex.join([*program, str(Path(folder, script))]), os.times()
            games = [play(command, settings, seed, given.ticks) for seed in seeds]
        scores, ticks = zip(*games, strict=True)
        cost = 1000 * (os.times().children_user - before.children_user) / sum(ticks)
        print(f"{name:7}{estimate(scores):,.0f} over {given.games} games, {cost:.2f} ms a tick")


if __name__ == "__main__":
    main()
