"""The standings of the background activity that the wall shows, such as the lab's race."""

import logging
import time

from django.db import DatabaseError
from django.utils import translation

from games.core import Json
from playground.classroom import results
from playground.classroom.formats import format_of
from playground.classroom.state import ActivityState, RoomState
from playground.realtime.database import in_database_thread

_log = logging.getLogger(__name__)


class FeaturedStandings:
    """They rest on rows that a room does not keep loaded, so they are read now and then."""

    def __init__(self) -> None:
        self._activity_id, self._read_at = 0, 0.0
        self._by_language: dict[str, Json] = {}

    def of(self, room: RoomState, language: str) -> Json:
        is_read = room.featured and room.featured.id == self._activity_id
        return self._by_language.get(language, {}) if is_read else {}

    async def refresh(self, room: RoomState, languages: set[str]) -> None:
        """For the languages of the hosts who watch."""
        if not (languages and (activity := room.featured)):
            return
        is_recent = time.monotonic() - self._read_at < format_of(activity).refresh_seconds
        if is_recent and activity.id == self._activity_id and languages <= self._by_language.keys():
            return
        self._read_at = time.monotonic()
        try:
            self._by_language = await in_database_thread(_read, room, activity, languages)
        except DatabaseError as error:
            _log.error("Could not read the standings of activity %d: %s", activity.id, error)
        else:
            self._activity_id = activity.id


def _read(room: RoomState, loaded: ActivityState, languages: set[str]) -> dict[str, Json]:
    activity, found = ActivityState(loaded.model, dict(room.students)), {}
    for language in languages:
        with translation.override(language):
            standings = results.standings_of(activity).without_leavers(activity)
            found[language] = {"standings": standings} | format_of(activity).live_details(activity)
    return found
