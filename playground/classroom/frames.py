"""What a room's pages are told; static/classroom/types.d.ts lists the fields."""

import collections
import functools
import math
import time

from django.utils import translation
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom.bot_failures import failure_note
from playground.classroom.formats import format_of
from playground.classroom.gallery import Gallery
from playground.classroom.models import Activity, Bout, Standing, Student
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.spotlight import Spotlight
from playground.classroom.standings import Glances, Standings
from playground.classroom.wording import shown_title
from playground.common.ids import grouped
from playground.common.languages.text import from_stored, translated
from playground.live.classroom_game import Questions
from playground.live.clock import Clock
from playground.live.models import game_url

_LEADERS = 10
_ACTIVITY_FIELDS = ("id", "format", "game", "phase")


class Frames:
    """The frames of one moment, in the active language. What they share is worked out once."""

    def __init__(self, snapshot: Snapshot, gallery: Gallery, spotlight: Spotlight | None) -> None:
        edition = functools.partial(_Edition, snapshot, gallery, spotlight, gallery.glances())
        self._editions: dict[str | None, _Edition] = collections.defaultdict(edition)

    @property
    def for_host(self) -> Json:
        return self._editions[translation.get_language()].for_host

    def for_student(self, visitor: str | None) -> Json:
        return self._editions[translation.get_language()].for_student(visitor)


class _Edition:
    """The frames in one language, which must be the active one."""

    def __init__(
        self, snapshot: Snapshot, gallery: Gallery, spotlight: Spotlight | None, glances: Glances
    ) -> None:
        self._snapshot, self._gallery, self._spotlight = snapshot, gallery, spotlight
        self._glances = glances
        self._ledger = snapshot.staged

    @functools.cached_property
    def for_host(self) -> Json:
        snapshot, room = self._snapshot, self._snapshot.room
        return {
            "room": self._room | {"locked": room.locked, "generates_names": room.generates_names},
            "students": [self._listed(student) for student in snapshot.students.values()],
            "activity": self._ledger and self._on_wall(self._ledger),
        }

    def for_student(self, visitor: str | None) -> Json:
        student = self._snapshot.seat_of(visitor)
        me: Json | None = None
        if student:
            me = {"id": student.id, "name": student.name, "standing": student.standing}
            me |= {
                "picked": student.picked,
                "request": student.claims_id and student.request_number,
            }
        if student is None or me is None or student.standing != Standing.SEATED:
            return {"room": self._room, "me": me, "activity": None, "go": self._to_lobby("outside")}
        me["code"] = grouped(student.personal_code)
        me["bot"] = self._snapshot.presence.bots.get(student.id)
        frame: Json = {"room": self._room, "me": me, "activity": None, "go": None}
        if self._ledger:
            frame |= self._taking_part(self._ledger, student)
        if detour := self._snapshot.room.detour:
            frame["go"] = {
                "key": detour["key"],
                "url": detour["url"],
                "urgent": True,
                "detour": True,
            }
        return frame

    @functools.cached_property
    def _room(self) -> Json:
        room = self._snapshot.room
        asides = [
            {"title": _title_of(each.activity), "url": format_of(each).page_of(each.activity)}
            for each in self._snapshot.asides
        ]
        if room.detour and all(each["url"] != room.detour["url"] for each in asides):
            asides.append(
                {"title": translated(from_stored(room.detour["title"])), "url": room.detour["url"]}
            )
        hosted = self._snapshot.presence.host
        return {"title": room.title, "paused": room.paused, "hosted": hosted, "asides": asides}

    @functools.cached_property
    def _activity(self) -> Json:
        assert self._ledger
        activity, teaching = self._ledger.activity, self._ledger.teaching
        return {
            **{name: getattr(activity, name) for name in _ACTIVITY_FIELDS},
            "title": _title_of(activity),
            "ranked": activity.bars_advice,
            "folder": teaching.folder,
            "values": {"title": teaching.value_title(), "digits": teaching.value_digits},
        }

    @functools.cached_property
    def _standings(self) -> Standings:
        """Whoever was removed stays off every screen: the name may have been the reason."""
        ledger = self._ledger
        assert ledger
        whole = format_of(ledger).standings(ledger, self._glances)
        rows = [row for row in whole.rows if not ledger.has_left(ledger.entrants[row.entrant])]
        for row in rows:  # Removed after the close, they keep their place.
            if not row.is_team and any(ledger.students[each].is_gone for each in row.students):
                row.name = _("removed")
        return Standings(whole.columns, rows, whole.rule)

    @functools.cached_property
    def _earlier_names(self) -> dict[str | None, str]:
        """By visitor, the name of a seat that they have given up."""
        return {each.last_visitor: each.name for each in self._snapshot.students.values()}

    def _listed(self, student: Student) -> Json:
        presence = self._snapshot.presence
        return {
            "id": student.id,
            "name": student.name,
            "standing": student.standing,
            "code": grouped(student.code),
            "listed_name": student.listed_name,
            "picked": student.picked,
            "request": student.claims_id and student.request_number,
            "was": self._earlier_names.get(student.visitor_id),
            "present": student.id in presence.pages,
            "bot": presence.bots.get(student.id),
        }

    def _on_wall(self, ledger: Ledger) -> Json:
        rules = format_of(ledger)
        if ledger.is_closed:
            return self._activity | {"standings": self._standings}
        shows_boards = ledger.progress.get("boards", not rules.hides_boards)
        shown = [
            bout
            for bout in rules.on_wall(ledger)
            if not all(ledger.has_left(ledger.entrants[each]) for each in bout.entrant_ids)
        ]
        spotlit = next(
            (each for each in shown if self._spotlight and each.id == self._spotlight.bout), None
        )
        some_game = next((bout.game_id for bout in ledger.bouts if bout.game_id), None)
        places = rules.places_on_wall(ledger, self._glances)
        interrupted = () if self._snapshot.room.paused else self._gallery.interrupted()
        tiles = [
            self._tile(ledger, bout, shows_boards or bout is spotlit)
            | {"place": places.get(bout.id), "interrupted": bout.game_id in interrupted}
            for bout in shown
        ]
        return self._activity | {
            "standings": self._standings,
            "headline": rules.headline(ledger),
            "actions": [action._asdict() for action in rules.actions(ledger)],
            "complete": rules.is_complete(ledger),
            "boards": shows_boards,
            "may_hide": rules.hides_boards,
            "may_ask": isinstance(ledger.teaching, Questions),
            "scenery": some_game and ledger.teaching.scenery_url(some_game),
            "tiles": tiles,
            "spotlight": spotlit and self._spotlit(ledger, spotlit),
            **_with_question_translated(rules.for_host(ledger)),
        }

    def _spotlit(self, ledger: Ledger, bout: Bout) -> Json:
        assert self._spotlight
        frame = self._spotlight.frame(ledger.teaching, self._gallery.games.get(bout.game_id or ""))
        if opinion := frame["opinion"]:
            frame["opinion"] = opinion | {
                "options": list(map(_translated_option, opinion["options"]))
            }
        return frame

    def _tile(self, ledger: Ledger, bout: Bout, with_board: bool) -> Json:
        entrants = [ledger.entrants[each] for each in bout.entrant_ids]
        tile: Json = {
            "bout": bout.id,
            "players": [
                {
                    "entrant": entrant.id,
                    "student": entrant.student_id,
                    "name": _("removed") if ledger.has_left(entrant) else ledger.name_of(entrant),
                    "bot": seat in bout.programs or bool(entrant.agent),
                }
                for seat, entrant in enumerate(entrants)
            ],
            "done": bout.result is not None,
            "voided": bout.voided or entrants[0].voided,
            "winner": bout.result and bout.result["winner"],
            "progress": "" if bout.game_id else _("Bye"),
        }
        if bout.game_id:
            notes = (failure_note(bout, seat) for seat in range(len(entrants)))
            tile["note"] = next(filter(None, notes), "")
        if bout.game_id and (glance := self._glances.get(bout.game_id)):
            tile |= {"seq": glance.seq, "scores": glance.scores}
            tile["progress"] = ledger.teaching.progress(glance.state)
            if glance.clock and not glance.outcome:
                tile["clocks"] = _clocks(glance.clock.at(time.monotonic()))
                tile["arriving"] = glance.paused == "arriving"
            if with_board:
                tile["view"] = ledger.teaching.tile(self._gallery.games[bout.game_id].view())
        return tile

    def _taking_part(self, ledger: Ledger, student: Student) -> Json:
        entrant = ledger.by_student.get(student.id)
        bout = next(reversed(ledger.bouts_of[entrant.id]), None) if entrant else None
        plays = bool(entrant and bout and bout.result is None and ledger.is_running)
        by_program = bool(entrant and bout and bout.entrant_ids.index(entrant.id) in bout.programs)
        by_hand = plays and not by_program
        own = format_of(ledger).for_student(ledger, entrant)
        activity = self._activity | _with_question_translated(own)
        activity |= {"plays": plays, "by_program": by_program}
        activity["standings"] = None if by_hand else self._leaders_and(student)
        if bout and bout.game_id and not by_program and not ledger.is_closed:
            go = {"key": bout.game_id, "url": game_url(bout.game_id), "urgent": by_hand}
        else:
            go = self._to_lobby(f"{ledger.activity.id} {ledger.is_closed}")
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
        return self._snapshot.room.get_absolute_url()


def _clocks(clock: Clock) -> list[Json]:
    return [
        {"seconds": math.ceil(left), "running": seat == clock.running and not clock.delay_left}
        for seat, left in enumerate(clock.remaining)
    ]


def _title_of(activity: Activity) -> str:
    return shown_title(activity.title, activity.format, activity.game)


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
