"""Stores reviews from the command line where the site's coach finds them."""

import contextlib
import os
from collections.abc import Callable, Iterator

from agents.backgammon.review.report import Report
from games.core import InputError


def saver_for(code: str, player: str) -> Callable[[bytes, Report], None]:
    """Gives a function that takes a file's bytes and its report. Raises InputError."""
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "playground.server.settings"
    django.setup()

    from django.conf import settings
    from django.db import DatabaseError, transaction
    from django.db.models import F

    from playground.coach.models import Review
    from playground.coach.reviews import review_file
    from playground.coach.tasks import store_report
    from playground.jobs.service import cancel
    from playground.visitors.identity import recover
    from playground.visitors.models import Visitor

    try:
        Review.objects.exists()
        visitor = recover(code)
    except DatabaseError:
        raise InputError(f"start this Playground's site once from {settings.DATA_DIR}") from None
    if visitor is None:
        raise InputError(f"nobody in {settings.DATA_DIR} has that recovery code; see My games")

    @contextlib.contextmanager
    def writing() -> Iterator[None]:
        try:
            with transaction.atomic():
                yield
        except DatabaseError:
            raise InputError("the site's database is read-only, full or away") from None

    @writing()
    def save(data: bytes, report: Report) -> None:
        review, _ = review_file(data, "", player, visitor)
        if review.game_id:  # The game itself says more than its file, and a worker reviews that.
            return
        store_report(review, report)
        if review.job:
            cancel(review.job)

    with writing():  # Find that out before the first review is made.
        Visitor.objects.filter(id=visitor).update(created=F("created"))
    return save
