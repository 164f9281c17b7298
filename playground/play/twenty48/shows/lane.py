"""One bot of a show: its game, its story, and its results."""

import msgspec

from agents.core import Budget, Decision
from agents.twenty48.outlook import Forecaster, Outlook
from agents.twenty48.player import Player
from games.core import Seed, TurnGame, resolve_chance
from games.twenty48 import CLASSIC_SPAWN, Cells, State
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.shows import kernel_play
from playground.play.twenty48.shows.story import Position, Story, StoryWriter, Stretch
from playground.play.twenty48.shows.tally import Curve, Tally
from playground.play.twenty48.shows.thinking import BUDGETS, SEARCHING_BOTS, Effort

_NETWORK_ALONE = "ntuple-1"
_GLANCE = Budget(plies=1)


class StoredLane(msgspec.Struct):
    """Any change but a new field with a default needs a data migration of `Show.lanes`."""

    cells: Cells
    score: int
    moves: int
    spawns: int
    hurried: bool
    curve: Curve
    tally: Tally
    story: Story | None = None
    recent: list[Position] = []
    practice: bool = False
    settings_used: tuple[str, ...] = ("unknown",)
    efforts: dict[str, Effort] = {}


class Lane:
    """`decision` is about the board as it stands: viewers see it before it is played.

    A setting is a key of `BUDGETS`, or None for the least thought, on a busy server.
    """

    def __init__(self, bot: str, agent_seed: int, rules: TurnGame[State]) -> None:
        self.bot = bot
        # The default agent at one ply is the network alone, and can play inside the kernel.
        self.agent = DESCRIPTOR.make_agent("default" if bot == _NETWORK_ALONE else bot, agent_seed)
        self._forecaster = Forecaster() if isinstance(self.agent, Player) else None
        self.outlook: Outlook | None = None
        self.tally = Tally()
        self.efforts: dict[str, Effort] = {}
        self._rules = rules
        self._decided_with: str | None = None

    def begin(self, state: State, seed: Seed, story: Story) -> None:
        self.state, self._seed = state, seed
        self.decision: Decision | None = None
        self.hurried = self.practice = False
        self.curve = Curve()
        self._writer = StoryWriter(story, state)
        self._settings_used: set[str] = set()

    def restore(self, was: StoredLane) -> None:
        state = State(self.state.rules, was.cells, was.score, was.moves, was.spawns)
        self.begin(state, self._seed, was.story or Story(start=was.moves))
        self._writer = StoryWriter(self.story, state, was.recent)
        self.hurried, self.practice = was.hurried, was.practice
        self.curve, self.tally, self.efforts = was.curve, was.tally, was.efforts
        self._settings_used = set(was.settings_used)

    def stored(self) -> StoredLane:
        return StoredLane(
            cells=self.state.cells,
            score=self.state.score,
            moves=self.state.moves,
            spawns=self.state.spawns,
            hurried=self.hurried,
            curve=self.curve,
            tally=self.tally,
            story=self.story,
            recent=self._writer.recent,
            practice=self.practice,
            settings_used=tuple(sorted(self._settings_used)),
            efforts=self.efforts,
        )

    @property
    def story(self) -> Story:
        return self._writer.story

    @property
    def can_skip_ahead(self) -> bool:
        rules = self.state.rules
        return self._forecaster is not None and (rules.size, rules.spawn) == (4, CLASSIC_SPAWN)

    def foresee(self, setting: str) -> None:
        """Bring `outlook` up to date, with the searched danger if there is one."""
        self.outlook = None
        if self._forecaster and self.decision:
            self.outlook = self._forecaster.outlook(self.state, self._budget(setting))
            if self.outlook:
                danger = self.decision.details.get("danger", self.outlook.danger)
                self.outlook = self.outlook._replace(danger=danger)

    def think(self, setting: str | None) -> None:
        over = self._rules.actor(self.state) is None
        self.decision = None if over else self.agent.decide(self.state, self._budget(setting))
        self._decided_with = setting

    def play(self, moves: int, setting: str | None) -> str:
        """Make the move on show and more, up to `moves` in all. Return their directions."""
        made = ""
        while self.decision and len(made) < moves:
            self._count(Effort.of(self.decision, self._glance(self.decision)), self._decided_with)
            made += self._move(self.decision.action, self.decision)
            if len(made) < moves:
                made += self._run(moves - len(made), setting)
            self.think(setting)
        return made

    def play_by_hand(self, action: str, setting: str | None) -> str:
        """A move that changes nothing is ignored."""
        if not self.decision or action not in self._rules.legal_actions(self.state):
            return ""
        self.practice = True
        self._move(action, self.decision)
        self.think(setting)
        return action

    def finish(self, round_number: int) -> None:
        """A game in which a person has moved says nothing about the bot."""
        self._writer.end()
        if self.practice:
            self.tally.skipped += 1
            return
        self.tally.add(round_number, self.state, hurried=self.hurried)
        for setting, effort in self.efforts.items():
            if self._settings_used == {setting} and not self.hurried:
                effort.add(Effort(games=1, points=self.state.score))

    def _budget(self, setting: str | None) -> Budget:
        if self.bot == _NETWORK_ALONE:
            return _GLANCE
        if setting is None:
            return DESCRIPTOR.hurried_budget
        return BUDGETS[setting] if self.bot in SEARCHING_BOTS else DESCRIPTOR.budget

    def _glance(self, decision: Decision) -> str:
        """The move that looks best without a search."""
        if decision.depth == 1 or self.bot not in SEARCHING_BOTS:
            return decision.action
        return decision.details.get("glance") or self.agent.decide(self.state, _GLANCE).action

    def _danger(self, decision: Decision) -> float | None:
        if (danger := decision.details.get("danger")) is not None:
            return float(danger)
        dangers = self._forecaster and self._forecaster.dangers(self.state)
        return min(dangers.values()) if dangers else None

    def _count(self, effort: Effort, setting: str | None) -> None:
        if setting is None:
            self.hurried = True
        elif self.bot in SEARCHING_BOTS:
            self.efforts.setdefault(setting, Effort()).add(effort)
            self._settings_used.add(setting)

    def _move(self, action: str, decision: Decision) -> str:
        state, _ = resolve_chance(self._rules, self._rules.apply(self.state, action), self._seed)
        self._note(Stretch(action, [state.cells], [state.score], [self._danger(decision)]), state)
        return action

    def _run(self, moves: int, setting: str | None) -> str:
        """Move inside the kernel, if this agent can on this board."""
        if not isinstance(self.agent, Player):
            return ""
        run = kernel_play.play(self.agent, self.state, self._seed, self._budget(setting), moves)
        if run is None:
            return ""
        self._count(run.effort, setting)
        self._note(run.stretch, run.state)
        return run.stretch.actions

    def _note(self, stretch: Stretch, state: State) -> None:
        self.curve.note(self.state.moves, stretch.scores)
        self._writer.add(stretch)
        self.state = state
