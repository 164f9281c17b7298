"""What the worker does for the coach. The server never imports this, since it loads Numba."""

import zlib

import msgspec

from agents.backgammon.review.judge import Judge
from agents.backgammon.review.report import Report, review
from games.backgammon.mat import read_mat
from playground.coach.indexing import index_report
from playground.coach.merging import merge_parts
from playground.coach.models import Review
from playground.coach.positions import PLIES
from playground.coach.reviews import finished_transcript
from playground.coach.tutor import attempts_in
from playground.common.languages.text import stored
from playground.jobs.tasks import JobProgress, Stopped, storable
from playground.storage.transactions import expiring_transaction
from playground.visitors.identity import lock_visitor


def review_match(progress: JobProgress, review_id: str) -> None:
    if not (asked := Review.objects.filter(id=review_id).first()):
        raise Stopped
    if not asked.game:
        report = review(read_mat(bytes(asked.source)), Judge(), PLIES, progress)
    elif done := asked.game.reviews.filter(ratings__isnull=False).first():
        report = msgspec.json.decode(zlib.decompress(done.report), type=Report)
    else:
        transcript = finished_transcript(asked.game, asked.owner_id)
        report = review(transcript, Judge(), PLIES, progress, attempts_in(asked.game))
    store_report(asked, report)


@expiring_transaction()
def store_report(review: Review, report: Report) -> None:
    """The first report stays, so a worker that was given up for dead changes nothing."""
    lock_visitor(review.owner_id)
    encoded = msgspec.json.encode(report, enc_hook=stored)
    waiting = Review.objects.filter(id=review.id, ratings__isnull=True)
    if not waiting.update(report=zlib.compress(encoded), ratings=storable(report.ratings)):
        return
    index_report(review, msgspec.json.decode(encoded))
    merge_parts(Review.objects.get(id=review.id))
