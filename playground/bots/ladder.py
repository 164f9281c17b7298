"""The ladder: our agents, for a bot to beat one after the other in refereed practice runs."""

import contextlib
import functools
import json
import math
import statistics
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core import InputError, Json, Seed
from games.core.registry import game_info
from games.core.time_limit import TookTooLong, time_limit
from playground.bots.models import Bot, PracticeRun
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Setup, get_classroom_game

SCORES_FILE = Path(__file__).with_name("ladder_scores.json")
"""Our agents' mean scores in the games for one. benchmarks/ladder.py measures them."""
SCORED_SEEDS = (1, 2, 3)
MAX_SCORED_MOVES = 5000
GAMES = 10
"""Against an opponent."""
_MEASURING_SECONDS = 60
_POINTS_AGAINST_RANDOM, _POINTS_TO_BEAT, _POINTS_TO_HOLD = 8, 6, 5


class Rung(NamedTuple):
    """`target` is the points to take from an opponent, or else the mean score to reach."""

    agent: str
    target: int


def usual_setup(game: ClassroomGame, changes: Json | None = None) -> Setup:
    fields = game.fields(ranked=False)
    chosen = {name: field.clean(field.initial) for name, field in fields.items()}
    return game.setup(chosen | (changes or {}), ranked=False)


def rungs_of(game_name: str) -> list[Rung]:
    """Weakest first."""
    game = get_classroom_game(game_name)
    if not (setup := usual_setup(game)).opponents:
        scores = _stored_scores().get(game_name) or _scores_in_own_game(game_name).copy()
        return sorted(map(Rung._make, scores.items()), key=lambda rung: rung.target)
    # A one-file game may be so small that our agents play it perfectly.
    usual = _POINTS_TO_HOLD if game_info(game_name).file else _POINTS_TO_BEAT
    return [
        Rung(agent, _POINTS_AGAINST_RANDOM if agent == "random" else usual)
        for agent in game.ladder(setup.settings)
    ]


def mean_score(game: ClassroomGame, agent: str) -> int:
    """Of one of our agents in the games of a ladder run, rounded down. Slow."""
    setup, seeds = usual_setup(game), [Seed.from_text(str(seed)) for seed in SCORED_SEEDS]
    games = (list(game.trial_scores(agent, setup, seed, MAX_SCORED_MOVES)) for seed in seeds)
    return math.floor(statistics.fmean(scores[-1][0] for scores in games))


@functools.cache
def _scores_in_own_game(game_name: str) -> dict[str, int]:
    """A teacher's game is measured on first use. A thread adds each agent that finishes in time."""
    game, scores = get_classroom_game(game_name), dict[str, int]()

    def measure() -> None:
        with contextlib.suppress(InputError, TookTooLong), time_limit(_MEASURING_SECONDS):
            for agent in game.ladder(usual_setup(game).settings):
                scores[agent] = mean_score(game, agent)

    thread = threading.Thread(target=measure, name="ladder", daemon=True)
    thread.start()
    thread.join(1)
    return scores


@functools.cache
def _stored_scores() -> dict[str, dict[str, int]]:
    scores: dict[str, dict[str, int]] = json.loads(SCORES_FILE.read_bytes())["scores"]
    return scores


def _title(game_name: str, agent: str) -> str:
    return _("Random") if agent == "random" else get_classroom_game(game_name).agent_title(agent)


def _beaten(bot: Bot) -> set[str]:
    return set(bot.beaten.values_list("agent", flat=True)) if bot.pk else set()


def run_options(bot: Bot) -> Json:
    """Of a practice run against the weakest agent that is not beaten yet. Raises Refusal."""
    beaten, setup = _beaten(bot), usual_setup(get_classroom_game(bot.game))
    if (
        rung := next((each for each in rungs_of(bot.game) if each.agent not in beaten), None)
    ) is None:
        raise Refusal("invalid", "No agent is left to beat on this ladder.")
    options = {
        "settings": setup.settings,
        "seed": SCORED_SEEDS[0],
        "rung": rung._asdict(),
        "about": _("Ladder: %s") % _title(bot.game, rung.agent),
    }
    if setup.opponents:
        return options | {"opponents": [rung.agent], "games": GAMES}
    return options | {"opponents": [], "games": len(SCORED_SEEDS), "moves": MAX_SCORED_MOVES}


def _achieved(options: Json, results: Sequence[Json]) -> float:
    if options["opponents"]:
        return sum(0.5 if each["won"] is None else each["won"] for each in results)
    return statistics.fmean(each["score"] for each in results) if results else 0


def verdict(options: Json, results: Sequence[Json]) -> bool | None:
    """Whether a run has beaten its agent. None while further games can change that."""
    achieved, target = _achieved(options, results), options["rung"]["target"]
    left = options["games"] - len(results)
    if not options["opponents"]:
        return None if left else bool(achieved >= target)
    return True if achieved >= target else False if achieved + left < target else None


def _results(run: PracticeRun) -> list[Json]:
    return [each.result for each in run.games.all() if each.result]


def judge(run: PracticeRun) -> bool:
    """Notes an agent that this run has beaten. Gives whether it is a ladder run that is decided."""
    if "rung" not in run.options or (has_won := verdict(run.options, _results(run))) is None:
        return False
    if has_won:
        run.bot.beaten.get_or_create(agent=run.options["rung"]["agent"])
    return True


def progress(bot: Bot, runs: Sequence[PracticeRun]) -> Json:
    """`runs` are the bot's, newest first. static/bots/editor-parts.d.ts lists the fields."""
    beaten = _beaten(bot)
    rungs = [
        rung._asdict() | {"title": _title(bot.game, rung.agent), "beaten": rung.agent in beaten}
        for rung in rungs_of(bot.game)
    ]
    has_opponent = bool(usual_setup(get_classroom_game(bot.game)).opponents)
    latest = next((run for run in runs if "rung" in run.options), None)
    return {
        "rungs": rungs,
        "has_opponent": has_opponent,
        "games": GAMES if has_opponent else len(SCORED_SEEDS),
        "latest": latest and _attempt(latest),
    }


def _attempt(run: PracticeRun) -> Json:
    results = _results(run)
    return {
        "id": run.id,
        "agent": run.options["rung"]["agent"],
        "achieved": _achieved(run.options, results),
        "verdict": verdict(run.options, results),
    }
