"""What pages are told about a show; docs/live-games.md lists the fields."""

from games.core import Json
from playground.play.twenty48.kind import KIND
from playground.play.twenty48.models import Show
from playground.play.twenty48.shows.race import Race


def controls(show: Show, fault: str) -> Json:
    return {
        "status": "playing",
        "paused": fault or ("host" if show.paused else None),
        "pace": show.pace,
        "restarts": show.restarts,
    }


def boards(race: Race) -> Json:
    titles = KIND.agent_titles()
    return {
        "seq": race.ticks,
        "round": race.round,
        "seed": race.seed.hex,
        "players": [
            {
                "agent": lane.bot,
                "name": titles.get(lane.bot, lane.bot),
                "view": race.view(lane),
                "decision": lane.decision,
            }
            for lane in race.lanes
        ],
    }


def charts(race: Race) -> Json:
    """Larger than the boards and slower to change, so most frames leave it out."""
    return {
        "charts": [
            {
                "stride": lane.curve.stride,
                "scores": list(lane.curve.scores),
                "end": (lane.state.moves, lane.state.score),
                "tally": lane.tally.view(),
            }
            for lane in race.lanes
        ]
    }
