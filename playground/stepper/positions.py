"""A position of any turn game: from the stepper's options, or as the options that lead to it."""

from collections.abc import Callable
from typing import Any

from agents.search.evaluations import EVALUATIONS
from games.core import CHANCE, Entry, InputError, Json, Seed, get_game, resolve_chance
from games.core.errors import quoted
from games.core.file_game import GameFault
from games.core.registry import game_info
from playground.live import history, store
from playground.live.classroom_game import Questions
from playground.live.descriptor import TurnDescriptor, get_turn_descriptor
from playground.live.models import Game
from playground.stepper.options import MAX_MOVES, Options

_ARROWS = {"N": "↑", "E": "→", "S": "↓", "W": "←"}
_STEPS_BACK = 20
"""How far a stored game is searched for a choice. Backgammon's forced turns take three each."""
_CUBE_ACTIONS = {"roll", "take", "accept"}


class Position:
    """Chance is drawn until a seat is to act. Raises InputError."""

    def __init__(self, options: Options) -> None:
        self.descriptor = get_turn_descriptor(options.game)
        self.rules: Any = _rules_of(options.game)
        self.evaluate = _evaluation_of(options.game, self.rules)
        self.log: list[Entry] = []
        state = self._first_state(options)
        for number, action in enumerate(options.moves, start=1):
            actor = self.rules.actor(state)
            try:
                state = self.rules.apply(state, action)
            except GameFault:
                raise
            except InputError:
                raise InputError(
                    "move %(number)d is not legal: %(rest)s", number=number, rest=quoted(action)
                ) from None
            self.log.append(Entry(actor, action))
        seed = Seed.from_text(f"stepper {options.seed}")
        self.state, drawn = resolve_chance(self.rules, state, seed)
        self.log += drawn

    def view(self, state: Any, last: Entry | None = None) -> Json:
        return self.descriptor.view(self.rules, state, last, len(self.log))

    def view_of_root(self) -> Json:
        return self.view(self.state, self.log[-1] if self.log else None)

    def label(self, entry: Entry, after: Any) -> str:
        """As short as can be, since it stands beside a board that shows the rest."""
        if self.descriptor.name == "2048":
            return _ARROWS.get(entry.action) or entry.action.partition("@")[0]
        if self.descriptor.name == "backgammon" and entry.actor == CHANCE:
            return entry.action.removeprefix("dice ")
        return self.descriptor.label(entry.action, after)

    def describe(self) -> Json:
        """For the board on which the position is set up. Undoing keeps `kept` of the moves."""
        actor = self.rules.actor(self.state)
        chosen = [at for at, entry in enumerate(self.log) if entry.actor != CHANCE]
        return {
            "view": self.view_of_root(),
            "legal": None if actor is None else self.descriptor.legal(self.state),
            "moves": [entry.action for entry in self.log],
            "kept": chosen[-1] if chosen else None,
        }

    def _first_state(self, options: Options) -> Any:
        if not options.position:
            sized = options.size and game_info(options.game).sizes
            return self.rules.start(self.rules.settings({"size": options.size} if sized else {}))
        if not isinstance(self.descriptor, Questions):
            raise InputError("a position of this game is given by its moves")
        state = self.descriptor.read_position(options.position)
        return self.rules.adopt(state) if options.game == "backgammon" else state


def options_at(game: Game, step: int) -> Json:
    """For the stored game's last choice at or before this step. Raises InputError."""
    descriptor: TurnDescriptor = get_turn_descriptor(game.kind)
    rules, step = get_game(game.kind), min(step, game.seq)
    found: Json = {"game": game.kind}
    if game_info(game.kind).has_chance:
        found["algorithm"] = "expectimax"
    writes_positions = isinstance(descriptor, Questions) and not game_info(game.kind).file
    if not writes_positions and step > MAX_MOVES:
        raise InputError("the stepper follows a game for %(most)s moves at most", most=MAX_MOVES)
    for at in range(step, max(step - _STEPS_BACK, -1), -1):
        state = history.state_at(game, at)
        if rules.actor(state) in (None, CHANCE):
            continue
        if not writes_positions:
            size = {"size": game.settings["size"]} if game_info(game.kind).sizes else {}
            return found | size | {"move": [each.action for each in store.read_log(game, 0, at)]}
        actions = rules.legal_actions(state)
        if len(actions) > 1 and not _CUBE_ACTIONS & set(actions):
            assert isinstance(descriptor, Questions)
            return found | {"position": descriptor.write_position(state)}
    raise InputError("there is no choice to make in this position")


def _rules_of(name: str) -> Any:
    if name != "backgammon":
        return get_game(name)
    from playground.stepper.backgammon import Cubeless  # It loads kernels.

    return Cubeless()


def _evaluation_of(name: str, rules: Any) -> Callable[[Any], float] | None:
    if (file := game_info(name).file) and hasattr(file.rules, "evaluate"):
        return lambda state: file.rules.evaluate(file.own_state(state))
    if judge := EVALUATIONS.get(name):
        return lambda state: judge(rules.view(state))
    return getattr(rules, "evaluate", None)
