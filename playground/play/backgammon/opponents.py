"""The agents as characters, and the level that suits a player."""

from django.templatetags.static import static
from django.utils.translation import gettext as _

from agents.backgammon.levels import LEVELS
from agents.td_gammon.versions import MCGAMMONS, TD_GAMMONS
from games.core import Json


def character_of(agent: str) -> Json | None:
    """Its picture, and what it says before a game, after a win and after a loss."""
    name = "td-gammon" if agent in TD_GAMMONS else "mcgammon" if agent in MCGAMMONS else agent
    if not (lines := _lines().get(name)):
        return None
    face = static(f"play/backgammon/faces/{name}.svg")
    return {"face": face} | dict(zip(("greeting", "won", "lost"), lines, strict=True))


def suggested_level(pr: float) -> str:
    """The weakest level that plays better than this, or else the strongest."""
    weakest_first = sorted(LEVELS, key=lambda name: -LEVELS[name].pr)
    return next((name for name in weakest_first if LEVELS[name].pr < pr), weakest_first[-1])


def _lines() -> dict[str, tuple[str, str, str]]:
    return {
        "beginner": (
            _("I hatched this morning. Which way do we go?"),
            _("I won? Is that good?"),
            _("That was fun! How did you do that?"),
        ),
        "casual": (
            _("I play between naps, and it shows."),
            _("And I had my eyes closed."),
            _("Well played. Now for a nap."),
        ),
        "intermediate": (
            _("I build my walls one point at a time."),
            _("Solid work pays off."),
            _("You found the gap in my wall."),
        ),
        "advanced": (
            _("Leave a checker alone, and I will find it."),
            _("Just as I planned."),
            _("Clever. I will remember that trick."),
        ),
        "expert": (
            _("I have already thought about your next roll."),
            _("It went much as I had calculated."),
            _("Remarkable. I must check my notes."),
        ),
        "master": (
            _("Eight arms, and a plan for every roll."),
            _("A good game. Come back for another."),
            _("I bow to you, with all eight arms."),
        ),
        "td-gammon": (
            _("I play as computers did in the nineties."),
            _("Not bad for an old machine."),
            _("Back to playing against myself."),
        ),
        "mcgammon": (
            _("I try each move thousands of times, and count."),
            _("The numbers were on my side."),
            _("That never came up in my trials."),
        ),
    }
