"""What a room's pages are told; static/classroom/types.d.ts lists the fields."""

import collections
import functools
import math
import time

from django.utils import translation
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom.formats import format_of, shown_title
from playground.classroom.matches import failure_note
from playground.classroom.models import Match, SeatStatus, Student
from playground.classroom.session.games import LoadedGames
from playground.classroom.session.spotlight import Spotlight
from playground.classroom.standings import Standings, Summaries
from playground.classroom.state import ActivityState, RoomState
from playground.common.ids import grouped
from playground.common.languages.text import from_stored, translated
from playground.live.classroom_game import Questions
from playground.live.clock import Clock
from playground.live.models import game_url

_LEADERS = 10
_ACTIVITY_FIELDS = ("id", "format", "game", "phase")


class Frames:
    """The frames of one moment, in the active language. What they share is worked out once."""

    def __init__(self, room: RoomState, games: LoadedGames, spotlight: Spotlight | None) -> None:
        edition = functools.partial(_Edition, room, games, spotlight, games.summaries())
        self._editions: dict[str | None, _Edition] = collections.defaultdict(edition)

    @property
    def for_host(self) -> Json:
        return self._editions[translation.get_language()].for_host

    def for_student(self, visitor: str | None) -> Json:
        return self._editions[translation.get_language()].for_student(visitor)


class _Edition:
    """The frames in one language, which must be the active one."""

    def __init__(
        self, room: RoomState, games: LoadedGames, spotlight: Spotlight | None, summaries: Summaries
    ) -> None:
        self._state, self._games, self._spotlight = room, games, spotlight
        self._summaries = summaries
        self._current = room.current

    @functools.cached_property
    def for_host(self) -> Json:
        room_state, room = self._state, self._state.model
        return {
            "room": self._room | {"locked": room.locked, "generates_names": room.generates_names},
            "students": [self._listed(student) for student in room_state.students.values()],
            "activity": self._current and self._on_wall(self._current),
        }

    def for_student(self, visitor: str | None) -> Json:
        student = self._state.seat_of(visitor)
        me: Json | None = None
        if student:
            me = {"id": student.id, "name": student.name, "standing": student.status}
            me |= {
                "picked": student.picked,
                "request": student.claims_id and student.request_number,
            }
        if student is None or me is None or student.status != SeatStatus.SEATED:
            return {"room": self._room, "me": me, "activity": None, "go": self._to_lobby("outside")}
        me["code"] = grouped(student.personal_code)
        me["bot"] = self._state.presence.bots.get(student.id)
        frame: Json = {"room": self._room, "me": me, "activity": None, "go": None}
        if self._current:
            frame |= self._taking_part(self._current, student)
        if pushed_page := self._state.model.pushed_page:
            frame["go"] = {
                "key": pushed_page["key"],
                "url": pushed_page["url"],
                "urgent": True,
                "detour": True,
            }
        return frame

    @functools.cached_property
    def _room(self) -> Json:
        room = self._state.model
        background = [
            {"title": shown_title(each.model), "url": format_of(each).page_of(each.model)}
            for each in self._state.background
        ]
        if room.pushed_page and all(each["url"] != room.pushed_page["url"] for each in background):
            background.append(
                {
                    "title": translated(from_stored(room.pushed_page["title"])),
                    "url": room.pushed_page["url"],
                }
            )
        hosted = self._state.presence.host
        return {"title": room.title, "paused": room.paused, "hosted": hosted, "asides": background}

    @functools.cached_property
    def _activity(self) -> Json:
        assert self._current
        activity, teaching = self._current.model, self._current.teaching
        return {
            **{name: getattr(activity, name) for name in _ACTIVITY_FIELDS},
            "title": shown_title(activity),
            "ranked": activity.ranked,
            "folder": teaching.folder,
            "values": {"title": teaching.value_title(), "digits": teaching.value_digits},
        }

    @functools.cached_property
    def _standings(self) -> Standings:
        """Whoever was removed stays off every screen: the name may have been the reason."""
        activity = self._current
        assert activity
        whole = format_of(activity).standings(activity, self._summaries)
        rows = [row for row in whole.rows if not activity.has_left(activity.entrants[row.entrant])]
        for row in rows:  # Removed after the close, they keep their place.
            if not row.is_team and any(activity.students[each].is_gone for each in row.students):
                row.name = _("removed")
        return Standings(whole.columns, rows, whole.rule)

    @functools.cached_property
    def _earlier_names(self) -> dict[str | None, str]:
        """By visitor, the name of a seat that they have given up."""
        return {each.last_visitor: each.name for each in self._state.students.values()}

    def _listed(self, student: Student) -> Json:
        presence = self._state.presence
        return {
            "id": student.id,
            "name": student.name,
            "standing": student.status,
            "code": grouped(student.code),
            "listed_name": student.listed_name,
            "picked": student.picked,
            "request": student.claims_id and student.request_number,
            "was": self._earlier_names.get(student.visitor_id),
            "present": student.id in presence.pages,
            "bot": presence.bots.get(student.id),
        }

    def _on_wall(self, activity: ActivityState) -> Json:
        rules = format_of(activity)
        if activity.is_closed:
            return self._activity | {"standings": self._standings}
        shows_boards = activity.progress.get("boards", not rules.hides_boards)
        shown = [
            match
            for match in rules.on_wall(activity)
            if not all(activity.has_left(activity.entrants[each]) for each in match.entrant_ids)
        ]
        spotlit = next(
            (each for each in shown if self._spotlight and each.id == self._spotlight.match), None
        )
        some_game = next((match.game_id for match in activity.matches if match.game_id), None)
        places = rules.places_on_wall(activity, self._summaries)
        interrupted = () if self._state.model.paused else self._games.interrupted()
        tiles = [
            self._tile(activity, match, shows_boards or match is spotlit)
            | {"place": places.get(match.id), "interrupted": match.game_id in interrupted}
            for match in shown
        ]
        return self._activity | {
            "standings": self._standings,
            "headline": rules.headline(activity),
            "actions": [action._asdict() for action in rules.actions(activity)],
            "complete": rules.is_complete(activity),
            "boards": shows_boards,
            "may_hide": rules.hides_boards,
            "may_ask": isinstance(activity.teaching, Questions),
            "scenery": some_game and activity.teaching.scenery_url(some_game),
            "tiles": tiles,
            "spotlight": spotlit and self._spotlit(activity, spotlit),
            **_with_question_translated(rules.for_host(activity)),
        }

    def _spotlit(self, activity: ActivityState, match: Match) -> Json:
        assert self._spotlight
        frame = self._spotlight.frame(activity.teaching, self._games.by_id.get(match.game_id or ""))
        if opinion := frame["opinion"]:
            frame["opinion"] = opinion | {
                "options": list(map(_translated_option, opinion["options"]))
            }
        return frame

    def _tile(self, activity: ActivityState, match: Match, with_board: bool) -> Json:
        entrants = [activity.entrants[each] for each in match.entrant_ids]
        tile: Json = {
            "bout": match.id,
            "players": [
                {
                    "entrant": entrant.id,
                    "student": entrant.student_id,
                    "name": _("removed")
                    if activity.has_left(entrant)
                    else activity.name_of(entrant),
                    "bot": seat in match.programs or bool(entrant.agent),
                }
                for seat, entrant in enumerate(entrants)
            ],
            "done": match.result is not None,
            "voided": match.voided or entrants[0].voided,
            "winner": match.result and match.result["winner"],
            "progress": "" if match.game_id else _("Bye"),
        }
        if match.game_id:
            notes = (failure_note(match, seat) for seat in range(len(entrants)))
            tile["note"] = next(filter(None, notes), "")
        if match.game_id and (summary := self._summaries.get(match.game_id)):
            tile |= {"seq": summary.seq, "scores": summary.scores}
            tile["progress"] = activity.teaching.progress(summary.state)
            if summary.clock and not summary.outcome:
                tile["clocks"] = _clocks(summary.clock.at(time.monotonic()))
                tile["arriving"] = summary.paused == "arriving"
            if with_board:
                tile["view"] = activity.teaching.tile(self._games.by_id[match.game_id].view())
        return tile

    def _taking_part(self, activity_state: ActivityState, student: Student) -> Json:
        entrant = activity_state.by_student.get(student.id)
        match = next(reversed(activity_state.matches_of[entrant.id]), None) if entrant else None
        plays = bool(entrant and match and match.result is None and activity_state.is_running)
        by_program = bool(
            entrant and match and match.entrant_ids.index(entrant.id) in match.programs
        )
        by_hand = plays and not by_program
        own = format_of(activity_state).for_student(activity_state, entrant)
        activity = self._activity | _with_question_translated(own)
        activity |= {"plays": plays, "by_program": by_program}
        activity["standings"] = None if by_hand else self._leaders_and(student)
        if match and match.game_id and not by_program and not activity_state.is_closed:
            go = {"key": match.game_id, "url": game_url(match.game_id), "urgent": by_hand}
        else:
            go = self._to_lobby(f"{activity_state.model.id} {activity_state.is_closed}")
            go["urgent"] = bool(activity.get("question"))
        return {"activity": activity, "go": go}

    def _leaders_and(self, student: Student) -> Standings:
        whole = self._standings
        rows = [
            row for at, row in enumerate(whole.rows) if at < _LEADERS or student.id in row.students
        ]
        return Standings(whole.columns, rows, whole.rule)

    def _to_lobby(self, key: str) -> Json:
        return {"key": key, "url": self._lobby_url, "urgent": key == "outside"}

    @functools.cached_property
    def _lobby_url(self) -> str:
        return self._state.model.get_absolute_url()


def _clocks(clock: Clock) -> list[Json]:
    return [
        {"seconds": math.ceil(left), "running": seat == clock.running and not clock.delay_left}
        for seat, left in enumerate(clock.remaining)
    ]


def _with_question_translated(fields: Json) -> Json:
    """A question is prepared once for all, and stored as phrases."""
    if not (question := fields.get("question")):
        return fields
    question = question | {"text": translated(from_stored(question["text"]))}
    if "ranking" in question:
        question["ranking"] = list(map(_translated_option, question["ranking"]))
    if question.get("answer"):
        question["answer"] = _translated_option(question["answer"])
    return fields | {"question": question}


def _translated_option(option: Json) -> Json:
    return option | {"label": translated(from_stored(option["label"]))}
