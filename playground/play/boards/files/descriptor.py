"""The descriptor that every one-file game gets."""

import contextlib
import functools
import logging
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec.structs import replace

from agents.core import Agent, Budget
from games.core import CHANCE, Entry, InputError, Json, TurnGame
from games.core.contract import MAX_ACTION_TEXT, MAX_VIEW_BYTES
from games.core.file_game import FileGame, GameFault
from games.core.grid_view import plain
from games.core.phrases import Phrase
from games.core.registry import file_games
from games.core.time_limit import time_limit
from games.core.user_code import describe_error
from playground.common.errors import Refusal
from playground.live.classroom_game import Option, Questions, Setup
from playground.live.descriptor import register
from playground.play.boards.descriptor import BoardDescriptor, BoardDuel
from playground.play.boards.files.habits import Habits
from playground.play.boards.files.positions import START, read_moves, write_moves
from playground.play.boards.files.presentation import read_presentation
from playground.play.boards.shortening import ShorteningAgent, keep_best

_log = logging.getLogger(__name__)

MAX_CALL_SECONDS = 10
_QUESTIONS = 5
_SEARCHED_AGAIN = 20

_VALUE_TITLES = {1: gettext_lazy("Expected score"), 2: gettext_lazy("Expected result")}
_COLORS = {
    "blue": ("#1f66c9", gettext_lazy("Blue")),
    "orange": ("#d9601a", gettext_lazy("Orange")),
    "b": ("#22272b", gettext_lazy("Black")),
    "w": ("#fbf8ef", gettext_lazy("White")),
    "r": ("#d6372c", gettext_lazy("Red")),
    "y": ("#f4c20d", gettext_lazy("Yellow")),
}


class FileDescriptor(BoardDescriptor, Questions):
    """Raises InputError for a file that the site cannot serve."""

    budget = Budget(seconds=3)
    hurried_budget = Budget(seconds=0.05)
    rules_need_kernels = False
    has_small_card = has_values = True
    family_title = gettext_lazy("More games, one file each")
    family_note = gettext_lazy(
        "Each is a short Python file with nothing but its rules. The same searching agents play "
        "them all, and would play yours."
    )

    def __init__(self, game: FileGame) -> None:
        self.game, self.name, self.seats = game, game.name, game.seats
        self.folder, self.fingerprint = f"play/boards/file#{game.name}", game.fingerprint
        self.origin, self.description = gettext_lazy("Bring your own rules"), ""
        self.value = _VALUE_TITLES[game.seats]
        self.level_notes = functools.partial(_level_notes, game)
        self.has_chance = game.has_chance or game.seats == 1
        self.shows_fairness = game.has_chance
        self._presentation = read_presentation(game)

    @functools.cached_property
    def habits(self) -> Habits:
        return Habits(self.game)

    # Texts

    def title(self) -> str:
        return self._presentation.say(self._presentation.title)

    @property
    def summary(self) -> str:  # type: ignore[override]
        usual = _("A game for two.") if self.seats > 1 else _("A game for one.")
        return self._presentation.say(self._presentation.summary) or usual

    @property
    def sides(self) -> list[str]:  # type: ignore[override]
        if self._presentation.sides:
            return list(map(self._presentation.say, self._presentation.sides))
        if self.seats == 1:
            return [_("Player")]
        stones = self.habits.grid.stones if self.habits.grid else [""]
        are_names = len(set(stones) - {""}) == 2 and not any(
            each.lstrip("-").isdigit() or each.lower() in _COLORS for each in stones
        )
        return stones if are_names else [str(title) for _color, title in self._usual_colors()]

    @property
    def rules_template(self) -> str:
        return "play/boards/rules/file.html"

    def rules_in_brief(self) -> list[str]:
        return self._presentation.sentences()

    def describe(self, settings: Json) -> str:
        if grid := self.habits.grid:
            return _("%(columns)d×%(rows)d board") % {"columns": grid.columns, "rows": grid.rows}
        return _("Two players") if self.seats > 1 else _("One player")

    # The board

    def look(self) -> Json:
        """static/play/boards/file/types.d.ts lists the fields."""
        habits, art = self.habits, self._presentation.art
        colors = art.colors or [color for color, _title in self._usual_colors()][: self.seats]
        states, log = max(habits.playouts, key=lambda each: len(each.log))
        seq = len(log) * 3 // 5
        return {
            "name": self.name,
            "title": self.title(),
            "sides": self.sides,
            "art": replace(art, colors=colors),
            "grid": habits.grid,
            "has_scores": habits.has_scores,
            "alternates": habits.alternates,
            "has_extras": habits.has_extras,
            "sample": self.view(self.game, states[seq], None, seq),
        }

    def _usual_colors(self) -> list[tuple[str, Any]]:
        """Pieces that are named after colours get those."""
        owners = self.habits.grid.owners if self.habits.grid else {}
        names = [each.lower() for each in sorted(owners, key=owners.__getitem__)]
        are_colors = len(set(names)) == len(names) == 2 and set(names) <= _COLORS.keys()
        return [_COLORS[each] for each in (names if are_colors else ("blue", "orange"))]

    def view(
        self, rules: TurnGame[Any], state: Any, last: Entry | None = None, seq: int = 0
    ) -> Json:
        outcome = rules.outcome(state)
        return self._shown(state) | {
            "turn": rules.actor(state),
            "plies": seq,
            "last": last and last.action,
            "last_actor": last and last.actor,
            "scores": outcome.scores if outcome else rules.scores(state),
            "ending": outcome and {"winner": outcome.winner, "reason": ""},
        }

    def _shown(self, state: Any) -> Json:
        if self.habits.grid and (grid := self.habits.read_grid(state)):
            shown = grid._asdict()
            facts = shown.pop("rest")
            return shown | {"facts": list(facts.items())}
        if self.habits.grid:
            raise GameFault("view() gives a grid at the start, so it must always give one")
        return {"facts": list(plain(self.game.view(state)).items())}

    # Code that may be faulty

    def position(self, state: Any) -> bytes:
        """Asks the rules all that a frame will, so that a fault shows before anything is stored."""
        game = self.game
        actor, actions = game.actor(state), game.legal_actions(state)
        draws, outcome = game.chance_outcomes(state), game.outcome(state)
        shown = plain(game.view(state))
        if not isinstance(shown, dict) or len(msgspec.json.encode(shown)) > MAX_VIEW_BYTES:
            raise GameFault(f"view() must give a dict of at most {MAX_VIEW_BYTES // 1000} kB")
        if actor not in (None, CHANCE, *range(game.seats)):
            raise GameFault(f"actor() gives {actor}, which is no seat")
        if (actor is None) != (outcome is not None):
            raise GameFault("actor() must give None exactly when outcome() gives a result")
        if actor is not None and not (actions or draws):
            raise GameFault("the game is not over, but there is no action to take")
        if not all(isinstance(each, str) and 0 < len(each) <= MAX_ACTION_TEXT for each in actions):
            raise GameFault(f"an action must be a text of 1 to {MAX_ACTION_TEXT} characters")
        scores = self.view(game, state)["scores"]
        if len(scores) != game.seats or (outcome and outcome.winner not in (None, 0, 1)):
            raise GameFault("there must be one score for each seat, and the winner must be a seat")
        seen = [actor, sorted(actions), draws, scores, outcome, _unordered(shown)]
        return ascii(plain(seen)).encode() if self.fingerprint else b""

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            with time_limit(MAX_CALL_SECONDS):
                yield
        except (Exception, SystemExit) as error:
            if isinstance(error, InputError) and not isinstance(error, GameFault):
                raise
            path = self.game.path
            fault = str(error) if isinstance(error, GameFault) else describe_error(error, path)
            fault = fault if fault.startswith(path.name) else f"{path.name}: {fault}"
            _log.warning("The game %s has failed. %s", self.name, fault)
            raise Refusal(
                "rules", "The code of this game has failed: %(fault)s", fault=fault
            ) from None

    # Agents

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        return ShorteningAgent(super().make_agent(name, seed), keep_best)

    def warm_ups(self, agent: str) -> list[str]:
        return []

    # In a class

    def same_seed_title(self) -> str:
        return super().same_seed_title() if self.game.has_chance else _("One attempt")

    def fields(self, *, ranked: bool) -> dict[str, Any]:
        return super().fields(ranked=ranked) if self.seats > 1 else {}

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        return Setup(self.match_settings(1), [chosen["level"]] if self.seats > 1 else [])

    def match_settings(self, length: int) -> Json:
        return self.game.settings({})

    def has_reached(self, limits: Json, state: Any, seq: int) -> bool:
        return bool(limits.get("moves") and seq >= limits["moves"])

    def progress(self, state: Any) -> str:
        return ""

    def whose_turn(self, actor: int | None) -> str:
        if self.seats == 1 or actor is None or actor == CHANCE:
            return ""
        return _("%(name)s to move") % {"name": self.sides[actor]}

    def advise(self, state: Any) -> list[Option]:
        """A mark holds no values, since a student gets their own before the votes are shown."""
        with self.guarded():
            if len(actions := self.game.legal_actions(state)) < 2:
                return []
            agent = super().make_agent(self.adviser)
            best, *others = agent.decide(state, self.budget).candidates
            values = {each.action: each.value for each in (best, *others)}
            if "ends_in" in best.details:  # The search stopped there, and slower wins look even.
                unsure = [each.action for each in others if "ends_in" not in each.details]
                values |= self._values_after(agent, state, unsure[:_SEARCHED_AGAIN])
        least = min(values.values())
        values |= {each: least for each in actions if each not in values}
        return [
            Option(action=each, label=each, value=round(value, 3), mark={"action": each})
            for each, value in sorted(values.items(), key=lambda pair: -pair[1])
        ]

    def _values_after(self, agent: Agent, state: Any, actions: list[str]) -> dict[str, float]:
        values = {}
        for action in actions:
            after = self.game.apply(state, action)
            if (actor := self.game.actor(after)) not in (None, CHANCE):
                value = agent.decide(after, Budget(seconds=3 / len(actions))).candidates[0].value
                values[action] = value if actor == self.game.actor(state) else 0 - value
        return values

    def read_position(self, text: str) -> Any:
        with self.guarded():
            state, _actions = read_moves(self.game, text)
            if len(self.game.legal_actions(state)) < 2:
                raise InputError("Nobody has a choice to make at this moment.")
            return state

    def write_position(self, state: Any) -> str:
        raise InputError("A state of a one-file game does not say which moves led to it.")

    def position_after(self, state: Any, log: Sequence[Entry]) -> str:
        return write_moves(entry.action for entry in log)

    def tidy_position(self, text: str) -> str:
        self.read_position(text)
        return write_moves(read_moves(self.game, text)[1])

    def position_help(self) -> str:
        example = write_moves(entry.action for entry in self.habits.playouts[0].log[:3])
        return _("One a line, as the moves from the start: %(example)s") % {"example": example}

    def question(self, state: Any) -> str:
        if self.seats == 1:
            return Phrase("What would you play?")
        side = self.sides[self.game.actor(state) or 0]
        return Phrase("%(side)s to move. What would you play?", side=Phrase(side))

    def tolerance(self, best: float) -> float:
        return 0.05 * max(1, abs(best))

    def sets(self) -> dict[str, tuple[str, Sequence[str]]]:
        """Shortly before the end of a random game, one move is usually much the best."""
        late = []
        for states, log in self.habits.playouts:
            choices = [
                seq for seq in range(len(log) - 1) if len(self.game.legal_actions(states[seq])) > 1
            ]
            late += [self.position_after(states[seq], log[:seq]) for seq in choices[-1:]]
        positions = list(dict.fromkeys(late))[:_QUESTIONS] or [START]
        return {"late": (_("Near the end of random games"), positions)}


class FileDuel(FileDescriptor, BoardDuel):
    """A one-file game for two."""


def register_file_games() -> None:
    """Teachers' games come before ours. Raises InputError."""
    for game in sorted(file_games(), key=lambda each: each.is_shipped):
        register(describe_file(game))


def describe_file(game: FileGame) -> FileDescriptor:
    """Raises InputError."""
    try:
        descriptor = (FileDuel if game.seats == 2 else FileDescriptor)(game)
        for playout in () if game.is_shipped else descriptor.habits.playouts[:1]:
            for state in playout.states:
                descriptor.position(state)
    except GameFault as fault:
        name = game.path.name
        raise GameFault(str(fault) if str(fault).startswith(name) else f"{name}: {fault}") from None
    return descriptor


def _unordered(value: Any) -> Any:
    """Texts that may have come from a set are sorted, since each process orders those anew."""
    if isinstance(value, dict):
        return sorted((name, _unordered(each)) for name, each in value.items())
    if not isinstance(value, list):
        return value
    are_texts = all(isinstance(each, str) for each in value)
    return (
        sorted(value)
        if are_texts and len(set(value)) == len(value)
        else list(map(_unordered, value))
    )


def _level_notes(game: FileGame) -> dict[str, str]:
    from agents.search.levels import LEVELS

    notes = {}
    for name, level in LEVELS.items():
        if not hasattr(game.rules, "evaluate"):
            count = level.simulations
            text = ngettext(
                "Tries %d line of play first", "Tries up to %d lines of play first", count
            )
            notes[name] = text % count
        elif plies := level.plies:
            notes[name] = ngettext("Looks %d move ahead", "Looks %d moves ahead", plies) % plies
        else:
            notes[name] = _("Looks as far ahead as it can in a moment")
        if level.slips:
            slips = {"note": notes[name], "share": round(100 * level.slips)}
            notes[name] = _("%(note)s, and %(share)d%% of its moves are random") % slips
    return notes
