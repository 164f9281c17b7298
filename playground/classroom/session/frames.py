"""What a room's pages are told. static/classroom/types.d.ts lists the fields.

Four of them have other names in Python: `bout` is a match's id, `standing` a seat's status,
`asides` the background activities, and `detour` a pushed page.
"""

import functools
import math
import time

import msgspec
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom.activities import running_lesson
from playground.classroom.formats import format_of, shown_title, stage_of, stored_format
from playground.classroom.matches import failure_note
from playground.classroom.models import Match, SeatStatus, Student
from playground.classroom.session.games import LoadedGames, Spotlight, is_interrupted
from playground.classroom.standings import Scores, Standings
from playground.classroom.state import ActivityState, RoomState
from playground.common.ids import grouped
from playground.common.languages.text import from_stored, translated
from playground.live.classroom_game import Questions
from playground.live.clock import Clock
from playground.live.control import GameSummary
from playground.live.models import game_url

_LEADERS = 10


class Frames:
    """A room's frames from one change of the room to the next, in the language that is active.

    Only games move in between, so all else is worked out once.
    """

    def __init__(self, room: RoomState, games: LoadedGames) -> None:
        self._room = room
        self._activity = room.current and _ActivityFrames(room, room.current, games)
        self._lesson, self._opening = running_lesson(room), room.opening

    def for_host(self, spotlight: Spotlight | None) -> Json:
        activity = self._activity and self._activity.for_host(spotlight)
        return self._for_host | {"activity": activity, "opening": self._opening_now()}

    def for_student(self, visitor: str | None) -> Json:
        student = self._room.seat_of(visitor)
        frame: Json = {"room": self._about, "me": student and _seat(student), "activity": None}
        if student is None or student.status != SeatStatus.SEATED:
            return frame | {"go": {"key": "outside", "url": self._lobby_url, "urgent": True}}
        frame["me"]["code"] = grouped(student.personal_code)
        frame["me"]["bot"] = self._room.presence.bots.get(student.id)
        frame |= self._activity.for_student(student) if self._activity else {"go": None}
        frame["opening"], frame["lesson"] = self._opening_now(), None
        if lesson := self._lesson:
            entrant = lesson.by_student.get(student.id)
            frame["lesson"] = format_of(lesson).for_student(lesson, entrant)
            if not self._activity:
                key = f"{lesson.id} {frame['lesson']['visit']}"
                url = frame["lesson"].get("url") or self._lobby_url
                frame["go"] = {"key": key, "url": url, "urgent": True}
        if self._opening and not self._opening.is_round:
            frame["go"] = {"key": self._card["key"], "url": self._lobby_url, "urgent": False}
        if page := self._room.model.pushed_page:
            frame["go"] = {"key": page["key"], "url": page["url"], "urgent": True, "detour": True}
        return frame

    def _opening_now(self) -> Json | None:
        return self._card | {"seconds": self._opening.seconds_left} if self._opening else None

    @functools.cached_property
    def _card(self) -> Json:
        assert self._opening
        opening, rules = self._opening, stored_format(self._opening.format)
        return {
            "key": f"opening {opening.shown_at}",
            "format": opening.format,
            "title": shown_title(opening),
            "round": rules.round_title(opening.round) if opening.is_round else "",
            "rule": rules.rule(opening.game, opening.options),
            "problem": opening.problem and translated(from_stored(opening.problem)),
        }

    @functools.cached_property
    def _lobby_url(self) -> str:
        return self._room.model.get_absolute_url()

    @functools.cached_property
    def _about(self) -> Json:
        room, hosted = self._room.model, self._room.presence.host
        links = [_aside(each) for each in self._room.background if not format_of(each).leads_room]
        if (page := room.pushed_page) and all(each["url"] != page["url"] for each in links):
            links.append({"title": translated(from_stored(page["title"])), "url": page["url"]})
        return {"title": room.title, "paused": room.paused, "hosted": hosted, "asides": links}

    @functools.cached_property
    def _for_host(self) -> Json:
        room, students, presence = self._room.model, self._room.students, self._room.presence
        earlier: dict[str | None, str] = {each.last_visitor: each.name for each in self._room.seats}
        listed = [
            {
                **_seat(student),
                "code": grouped(student.code),
                "listed_name": student.listed_name,
                "was": earlier.get(student.visitor_id),
                "present": student.id in presence.pages,
                "bot": presence.bots.get(student.id),
            }
            for student in students.values()
        ]
        about = self._about | {"locked": room.locked, "generates_names": room.generates_names}
        lesson, featured = self._lesson, self._room.featured
        return {
            "room": about,
            "students": _encoded(listed),
            "lesson": lesson and format_of(lesson).for_host(lesson),
            "featured": featured and _featured(featured),
        }


class _ActivityFrames:
    """The current activity's part of the frames. A game's tile is built again when it has moved."""

    def __init__(self, room: RoomState, activity: ActivityState, games: LoadedGames) -> None:
        self._room, self._activity, self._games = room, activity, games
        self._format = format_of(activity)
        self._about: Json = {
            **{name: getattr(activity.model, name) for name in ("id", "format", "game", "phase")},
            "title": shown_title(activity.model),
            "ranked": activity.model.ranked,
        }
        if not activity.is_closed:  # A lab or a lesson, which has no game, is current only then.
            descriptor = activity.descriptor
            self._about |= {
                "folder": descriptor.folder,
                "values": {"title": descriptor.value_title(), "digits": descriptor.value_digits},
                "rule": self._format.rule(activity.game, activity.options),
                "resign_warning": self._format.resign_warning(activity),
            }
        self._missing: Json = {}
        if not activity.is_closed and (refusal := activity.missing_rules):
            reason = translated(refusal)
            self._missing = {"headline": reason, "note": reason, "actions": []}
        self._ranked: tuple[Scores, Standings, dict[int, int]] | None = None
        self._tiles: dict[int, tuple[GameSummary | None, object, msgspec.Raw]] = {}

    def for_host(self, spotlight: Spotlight | None) -> Json:
        summaries = self._games.summaries()
        standings, places = self._ranking(summaries)
        if self._activity.is_closed:
            return self._about | self._stage | {"standings": standings}
        frame: Json = (
            self._about | self._stage | self._controls | {"standings": standings, "tiles": []}
        ) | self._missing
        for match in self._on_wall:
            summary, with_board = summaries.get(match.game_id), frame["boards"]
            if spotlight and spotlight.match == match.id:
                frame["spotlight"] = spotlight.frame(
                    self._activity.descriptor, match.game_id, summary, self._room.model.paused
                )
                with_board = True
            frame["tiles"].append(
                self._cached_tile(match, summary, places.get(match.id), with_board)
            )
        return frame

    def for_student(self, student: Student) -> Json:
        activity = self._activity
        entrant = activity.by_student.get(student.id)
        match = next(reversed(activity.matches_of[entrant.id]), None) if entrant else None
        seat = match.entrant_ids.index(entrant.id) if entrant and match else None
        plays = bool(match and match.result is None and activity.is_running)
        by_program = bool(match and seat in match.programs)
        by_hand = plays and not by_program
        shown = self._about | self._format.for_student(activity, entrant)
        shown |= {"plays": plays, "by_program": by_program} | self._missing
        shown["standings"] = None if by_hand else self._leaders_and(student)
        if match and match.game_id and not by_program and not activity.is_closed:
            go = {"key": match.game_id, "url": game_url(match.game_id), "urgent": by_hand}
        else:
            key, url = f"{activity.id} {activity.is_closed}", self._lobby_url
            go = {"key": key, "url": url, "urgent": bool(shown.get("question"))}
        return {"activity": shown, "go": go}

    @functools.cached_property
    def _lobby_url(self) -> str:
        return self._room.model.get_absolute_url()

    @functools.cached_property
    def _stage(self) -> Json:
        activity, stage = self._activity, stage_of(self._activity)
        chosen_at, shown = activity.progress.get("standings", (None, False))
        if chosen_at != stage:
            shown = activity.is_running and self._format.shows_standings(activity)
        return {"stage": stage, "shows_standings": shown}

    @functools.cached_property
    def _controls(self) -> Json:
        activity, rules = self._activity, self._format
        some_game = next((match.game_id for match in activity.matches if match.game_id), None)
        return {
            "headline": rules.headline(activity),
            "actions": [action._asdict() for action in rules.actions(activity)],
            "complete": rules.is_complete(activity),
            "boards": activity.progress.get("boards", not rules.hides_boards),
            "may_hide": rules.hides_boards,
            "may_ask": isinstance(activity.descriptor, Questions),
            "scenery": some_game and activity.descriptor.scenery_url(some_game),
            "spotlight": None,
            **rules.for_host(activity),
        }

    @functools.cached_property
    def _on_wall(self) -> list[Match]:
        shown, leavers = self._format.on_wall(self._activity), self._activity.leavers
        return [match for match in shown if not leavers.issuperset(match.entrant_ids)]

    def _ranking(
        self, summaries: dict[str | None, GameSummary]
    ) -> tuple[Standings, dict[int, int]]:
        """The standings, and the matches' places in a race."""
        activity, scores = self._activity, {key: each.scores for key, each in summaries.items()}
        if self._ranked is None or self._ranked[0] != scores:
            standings = self._format.standings(activity, scores).without_leavers(activity)
            for row in standings.rows if activity.is_closed else ():
                # Whoever was removed after the close keeps their place, but not their name.
                if not row.is_team and any(
                    activity.students[each].is_gone for each in row.students
                ):
                    row.name = _("removed")
            self._ranked = scores, standings, self._format.places_on_wall(activity, scores)
        return self._ranked[1:]

    def _leaders_and(self, student: Student) -> Standings:
        whole, _places = self._ranking(self._games.summaries())
        own = [row for row in whole.rows[_LEADERS:] if student.id in row.students]
        return Standings(whole.columns, whole.rows[:_LEADERS] + own, whole.rule)

    def _cached_tile(
        self, match: Match, summary: GameSummary | None, place: int | None, with_board: bool
    ) -> msgspec.Raw:
        clocks = summary and summary.clock and not summary.outcome and _clocks(summary.clock)
        cached, looks = self._tiles.get(match.id), (place, with_board, clocks)
        if not (cached and cached[0] is summary and cached[1] == looks):
            tile = self._tile(match, summary, with_board) | {"place": place}
            if summary and clocks:
                tile |= {"clocks": clocks, "arriving": summary.paused == "arriving"}
            cached = self._tiles[match.id] = summary, looks, _encoded(tile)
        return cached[2]

    def _tile(self, match: Match, summary: GameSummary | None, with_board: bool) -> Json:
        activity = self._activity
        entrants = [activity.entrants[each] for each in match.entrant_ids]
        players = [
            {
                "entrant": each.id,
                "student": each.student_id,
                "name": _("removed") if each.id in activity.leavers else activity.name_of(each),
                "bot": seat in match.programs or bool(each.agent),
            }
            for seat, each in enumerate(entrants)
        ]
        tile: Json = {
            "bout": match.id,
            "players": players,
            "done": match.result is not None,
            "voided": match.voided or entrants[0].voided,
            "winner": match.result and match.result["winner"],
            "interrupted": bool(
                summary and is_interrupted(summary) and not self._room.model.paused
            ),
        }
        if not match.game_id:
            return tile | {"progress": _("Bye")}
        tile["note"] = failure_note(match, 0) or failure_note(match, 1)
        tile["progress"] = ""
        if summary:
            game = activity.descriptor
            tile["progress"] = game.progress(summary.state) or game.whose_turn(summary.actor)
            tile |= {"seq": summary.seq, "scores": summary.scores}
        if summary and with_board:
            tile["view"] = activity.descriptor.tile(self._games.by_id[match.game_id].view())
        return tile


def _aside(activity: ActivityState) -> Json:
    rules = format_of(activity)
    link: Json = {"title": shown_title(activity.model), "url": rules.page_of(activity.model)}
    if part := rules.lobby_part(activity.model):
        link["part"] = part
    return link | {"feature": activity.id} if rules.refresh_seconds else link


def _featured(activity: ActivityState) -> Json:
    rules = format_of(activity)
    return _aside(activity) | {
        "rule": rules.rule(activity.game, activity.options),
        "actions": [action._asdict() for action in rules.actions(activity)],
    }


def _seat(student: Student) -> Json:
    return {
        "id": student.id,
        "name": student.name,
        "standing": student.status,
        "picked": student.picked,
        "request": student.claims_id and student.request_number,
    }


def _clocks(clock: Clock) -> list[Json]:
    now = clock.at(time.monotonic())
    return [
        {"seconds": math.ceil(left), "running": seat == now.running and not now.delay_left}
        for seat, left in enumerate(now.remaining)
    ]


def _encoded(part: object) -> msgspec.Raw:
    """For a part that many frames repeat."""
    return msgspec.Raw(msgspec.json.encode(part, enc_hook=translated))
