"""How the site presents Pac-Man."""

from typing import TYPE_CHECKING, Any

import msgspec
from django.utils.translation import gettext as _

from agents.pacman.parameters import Parameters
from games.core import Json
from games.core.record import Record
from playground.live.kinds import Kind

if TYPE_CHECKING:
    from playground.realtime.cache import SessionCache


class PacmanKind(Kind):
    name = "pacman"
    page_template = "play/pacman/game.html"
    card_template = "play/pacman/card.html"
    socket_folder = "pacman"

    def title(self) -> str:
        return _("Ms. Pac-Man")

    def rule_titles(self) -> dict[str, str]:
        return {"arcade": _("Arcade"), "competition": _("Competition")}

    def team_titles(self) -> dict[str, str]:
        return {
            "ms": _("Partly random ghosts"),
            "classic": _("Classic ghosts"),
            "random": _("Random ghosts"),
            "starter": _("Starter ghosts"),
            "aggressive": _("Aggressive ghosts"),
            "legacy": _("Legacy ghosts"),
            "legacy2": _("Legacy2 ghosts"),
            "pincer": _("Pincer ghosts"),
        }

    def team_descriptions(self) -> dict[str, str]:
        return {
            "ms": _("Each hunts in its own way, and two roam at random between chases."),
            "classic": _("Each hunts in its own way, and the same route always works."),
            "random": _("They wander, and only catch you by chance."),
            "starter": _("They mostly chase, and back off when you near a power pill."),
            "aggressive": _("They always chase, even when they are edible."),
            "legacy": _("Three chase by different measures, and one wanders."),
            "legacy2": _("They chase, spread out when crowded, and avoid power pills."),
            "pincer": _("They try to close both ends of your corridor."),
        }

    def describe(self, settings: Json) -> str:
        parts = [self.rule_titles()[settings["rules"]], self.team_titles()[settings["ghosts"]]]
        return " · ".join(parts + [_("Own maze")] * bool(settings["mazes"]))

    def agent_titles(self) -> dict[str, str]:
        return {
            "mcts": _("Tree search"),
            "playout": _("Playout rules"),
            "starter": _("StarterPacMan"),
            "nearest-pill": _("Nearest pill"),
            "random": _("Random"),
        }

    def record(self, game_id: str) -> Record:
        from playground.play.pacman.history import record_of

        return record_of(game_id)

    def steps(self, game: Any, start: int, count: int, *, with_views: bool) -> Json:
        from playground.play.pacman.history import views_of

        return views_of(game, start, count)

    def tables(self) -> "SessionCache[Any]":
        from playground.play.pacman.service import loaded_games

        return loaded_games

    def page_context(self, game: Any, visitor: str) -> Json:
        from playground.play.pacman.pilot import MAX_MILLISECONDS
        from playground.play.pacman.scores import counts, personal_best

        seat = game.seats.get()
        is_own_try = seat.visitor_id == visitor and counts(game, seat)
        return {
            "settings": game.settings,
            "agent": seat.agent,
            "best_score": {"score": personal_best(game.settings, visitor), "counts": is_own_try},
            "defaults": msgspec.structs.asdict(Parameters()) | {"milliseconds": MAX_MILLISECONDS},
        }


KIND = PacmanKind()
