"""What the course asks, in order. The learner is White, in seat 0."""

from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.translation import gettext_lazy as _

Checkers = dict[int, int]
"""By point, in their owner's numbering. The rest of the 15 are borne off."""

_START = {24: 2, 13: 5, 8: 3, 6: 5}


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    """Browsers remember their progress by it."""
    title: Any
    text: Any
    praise: Any
    miss: Any = ""
    """For a legal action that does not reach the goal."""
    white: Checkers = field(default_factory=_START.copy)
    red: Checkers = field(default_factory=_START.copy)
    turn: int = 0
    has_cube: bool = False
    before: tuple[str, ...] = ()
    """The actions that lead up to the learner's."""
    solution: str = ""
    has_arrows: bool = True
    """Whether the board shows the solution's steps."""
    goal: Literal["solution", "any play", "hit", "bear off", "undo"] = "solution"
    after: tuple[str, ...] = ()
    marks: tuple[Literal["way", "count", "home", "blocked", "tray", "cube"], ...] = ()


def _rolled(dice: str) -> tuple[str, ...]:
    return "roll", f"dice {dice}"


TASKS = (
    Task(
        name="direction",
        title=_("A race for home"),
        text=_("You are White. Your 15 checkers run along the arrow, and off. Tap Roll to begin."),
        praise=_("Red runs the other way. Whoever takes all 15 off first wins."),
        solution="roll",
        after=("dice 5-2",),
        marks=("way", "home"),
    ),
    Task(
        name="dice",
        title=_("Each die is one move"),
        text=_(
            "The triangles are called points. Tap a checker on 13 to move it 5, then another for 2."
        ),
        praise=_("That was a whole turn. A tap plays the higher die first."),
        before=_rolled("5-2"),
        solution="move 13/8 13/11",
        goal="any play",
        marks=("count",),
    ),
    Task(
        name="drag",
        title=_("One checker, both dice"),
        text=_("Drag the checker at the top right all the way to the last ring."),
        praise=_("6 and 5 make 11. Drag whenever you want to choose where a checker goes."),
        miss=_("That is allowed. This time, give both dice to the checker on 24."),
        before=_rolled("6-5"),
        solution="move 24/18 18/13",
        marks=("count",),
    ),
    Task(
        name="undo",
        title=_("Change your mind"),
        text=_("Move any checker. Then tap Undo."),
        praise=_("Nothing counts until you tap Done."),
        miss=_("Done ends your turn for good. Try Undo first."),
        before=_rolled("4-3"),
        has_arrows=False,
        goal="undo",
    ),
    Task(
        name="doubles",
        title=_("Equal dice count twice"),
        text=_("3-3 gives you four moves of 3. Bring the four checkers home."),
        praise=_("Four moves from one roll!"),
        miss=_("Some are still outside. Move each of the four once."),
        white={9: 2, 8: 2, 6: 4, 5: 2, 4: 3, 3: 2},
        red={11: 2, 8: 3, 6: 4, 5: 2, 4: 2, 3: 2},
        before=_rolled("3-3"),
        solution="move 9/6 9/6 8/5 8/5",
        marks=("home",),
    ),
    Task(
        name="blocked",
        title=_("Two checkers block a point"),
        text=_("You cannot land on the crosses, but you can jump them. Get past: 3 first, then 6."),
        praise=_("You are out! Each die needs an open point to land on."),
        miss=_("Your last checker is still behind the wall. Give it both dice."),
        white={24: 1, 13: 4, 8: 3, 6: 5, 5: 2},
        red={13: 3, 9: 2, 8: 2, 7: 2, 6: 4, 5: 2},
        before=_rolled("6-3"),
        solution="move 24/21 21/15",
        marks=("blocked",),
    ),
    Task(
        name="hit",
        title=_("Hit a lone checker"),
        text=_("A red checker stands alone on 9. Land on it, and then move on."),
        praise=_("Hit! It goes to the bar in the middle, and starts its race again."),
        miss=_("The red checker got away. It is exactly 5 points from your checkers on 14."),
        white={24: 2, 14: 2, 13: 3, 8: 3, 6: 5},
        red={24: 1, 16: 1, 13: 5, 8: 3, 6: 5},
        before=_rolled("5-3"),
        solution="move 14/9 9/6",
        goal="hit",
    ),
    Task(
        name="enter",
        title=_("Red hits you"),
        text=_("Your checker on the bar must start again before any other may move. Tap it."),
        praise=_("You are back in. If both dice are blocked, you miss your turn."),
        white={24: 1, 14: 1, 13: 5, 8: 3, 6: 5},
        turn=1,
        before=(*_rolled("5-2"), "move 13/8 13/11", *_rolled("6-3")),
        solution="move 25/22 22/16",
        goal="any play",
    ),
    Task(
        name="point",
        title=_("Two together are safe"),
        text=_("Tap the empty point 7. Two checkers come at once."),
        praise=_("Nobody can hit them, and they block Red. Leave few checkers alone."),
        miss=_("That is allowed, but it does not put two checkers on 7."),
        before=_rolled("6-1"),
        solution="move 13/7 8/7",
    ),
    Task(
        name="bear-off",
        title=_("All home, then off"),
        text=_("Bring your last checker home with the 5. Then take one off with the 2."),
        praise=_("This is bearing off: a 2 takes a checker off point 2."),
        miss=_("No checker is off yet. Bring the one on 8 home, then tap one on 2."),
        white={8: 1, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 1},
        red={9: 1, 7: 1, 6: 4, 5: 3, 4: 3, 3: 2, 2: 1},
        before=_rolled("5-2"),
        solution="move 8/3 2/off",
        goal="bear off",
        marks=("home", "tray"),
    ),
    Task(
        name="win",
        title=_("Win the race"),
        text=_("A die that is too high takes off your farthest checker. Tap both."),
        praise=_("You win 1 point!"),
        white={3: 1, 1: 1},
        red={4: 2, 3: 1, 2: 2},
        before=_rolled("6-4"),
        solution="move 3/off 1/off",
        has_arrows=False,
        marks=("tray",),
    ),
    Task(
        name="gammon",
        title=_("A gammon counts double"),
        text=_("Red has no checker off yet. Finish now, before that changes."),
        praise=_("Gammon: 2 points! With Red still in your home or on the bar, it would be 3."),
        miss=_("One is left. Play the 5 from point 5, and the 2 from point 2."),
        white={5: 1, 2: 1},
        red={7: 1, 6: 5, 5: 3, 4: 2, 3: 2, 2: 2},
        before=_rolled("5-2"),
        solution="move 5/off 2/off",
        has_arrows=False,
        marks=("tray",),
    ),
    Task(
        name="double",
        title=_("The cube raises the stakes"),
        text=_("Its 64 means that the game is still worth 1 point. You are ahead, so tap Double."),
        praise=_("Red takes. The game is worth 2, and only Red may double next."),
        miss=_("You can double only before you roll. Try again."),
        white={6: 4, 5: 4, 4: 3, 3: 2, 2: 2},
        red={7: 2, 6: 4, 5: 3, 4: 3, 3: 2, 2: 1},
        has_cube=True,
        solution="double",
        after=("take",),
        marks=("cube",),
    ),
    Task(
        name="take",
        title=_("Red doubles: take or pass?"),
        text=_("Take plays on for 2 points. Pass gives up 1. You still win almost half the time."),
        praise=_("Right. Take if you win at least 1 game in 4. The cube is now yours."),
        miss=_("That gives up a game that is nearly even. Try Take."),
        white={1: 1},
        red={5: 1, 2: 1},
        turn=1,
        has_cube=True,
        before=("double",),
        solution="take",
    ),
    Task(
        name="pass",
        title=_("And this time?"),
        text=_("Red doubles with three checkers left. You have eight."),
        praise=_("Right. You lose 1 point instead of 2."),
        miss=_("Brave, but Red is off in two rolls, and you would lose 2 points. Try Pass."),
        white={6: 3, 5: 3, 4: 2},
        red={2: 1, 1: 2},
        turn=1,
        has_cube=True,
        before=("double",),
        solution="pass",
    ),
)
