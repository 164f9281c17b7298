"""Starts reviews of stored games and uploaded files, and finds the owner's side in them."""

import datetime
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.core import Json
from playground.coach.matching import is_part, seat_among, trace_of
from playground.coach.merging import overlapping
from playground.coach.models import Review
from playground.common.errors import Refusal
from playground.common.names import MAX_NAME
from playground.jobs import service as jobs
from playground.jobs.models import Urgency
from playground.live.access import check_open, names_for
from playground.live.creation import admit_host
from playground.live.history import record_of
from playground.live.models import Game, Status
from playground.visitors.identity import clean_name, lock_visitor, remember

if TYPE_CHECKING:
    from games.backgammon.transcript import Transcript

MAX_REVIEWS = 5000
MAX_UNFINISHED = {Urgency.AWAITED: 3, Urgency.BULK: 500}
# About 25 games. A longer session is a long job, like an upload.
_MOST_AWAITED_STEPS = 4000
_MOST_COMPARED_GAMES = 20


def reviews_of(visitor: str) -> QuerySet[Review]:
    return Review.objects.filter(owner_id=visitor).defer("source", "report", "trace")


def counted_reviews(visitor: str) -> QuerySet[Review]:
    """One for each match."""
    return reviews_of(visitor).filter(part_of=None)


def finished_transcript(game: Game, visitor: str) -> "Transcript":
    """Raises Refusal."""
    from games.backgammon.transcript import transcript_of

    check_open(game)
    if game.status != Status.FINISHED:
        raise Refusal("forbidden", "This game is not over yet.")
    record = record_of(game.id)
    record.players = names_for(visitor, game, record.players)
    return transcript_of(record)._replace(date=game.created.date())


def urgency_of(game: Game | None) -> Urgency:
    """Of the review of this game, or of a file. Bulk work needs the host key."""
    return Urgency.AWAITED if game and game.seq <= _MOST_AWAITED_STEPS else Urgency.BULK


def review_game(game: Game, visitor: str) -> Review:
    """The visitor's review of this game, started if need be. Raises Refusal."""
    admit_host(visitor)
    return _review_game(game, finished_transcript(game, visitor), visitor)[0]


def _review_game(game: Game, transcript: "Transcript", visitor: str) -> tuple[Review, bool]:
    if not any(played.turns for played in transcript.games):
        raise Refusal("forbidden", "Nobody moved in this game, so there is nothing to review.")
    seats = [seat.number for seat in game.seats.all() if seat.visitor_id == visitor]
    review = _new_review(transcript, visitor)
    twin = reviews_of(visitor).filter(fingerprint=review.fingerprint)
    if twin.exclude(game=None).exclude(game=game).exists():  # The same moves, played again.
        review.fingerprint = game.id
    review.game, review.played = game, game.updated
    review.practice = game.practice or "position" in game.settings
    review.seat = seats[0] if len(seats) == 1 else None
    files = twin.filter(game=None)
    files.update(practice=review.practice)
    if file := files.filter(players=review.players).first():
        _link_to_game(file, game)
    return _store(review)


@transaction.atomic
def _link_to_game(file: Review, game: Game) -> None:
    """Links a file's review to its game. If the tutor took moves back, it is reviewed anew."""
    lock_visitor(file.owner_id)
    anew: Json = {}
    if game.attempts.exists():
        anew = {"ratings": None, "report": b"", "job": None}
        file.mistakes.all().delete()
        file.tallies.all().delete()
    Review.objects.filter(id=file.id).update(game=game, **anew)


def review_file(data: bytes, name: str, player: str, visitor: str) -> tuple[Review, bool]:
    """The review, and whether it is new. Without a `player` of that name, earlier names count.

    Raises InputError.
    """
    from agents.backgammon.review.report import check_reviewable
    from games.backgammon.mat import read_mat, without_analysis

    transcript = read_mat(data, name)
    check_reviewable(transcript)
    if played := _practice_game_in(transcript, visitor):
        return _review_game(*played, visitor)
    review = _new_review(transcript, visitor)
    review.source = without_analysis(data)
    review.seat = seat_among(review.players, {player})
    if review.seat is None:
        review.seat = seat_among(review.players, _own_names(visitor))
    remember(visitor)
    if whole := _review_of_whole(transcript, visitor):
        if whole.seat is None:
            whole.seat = seat_among(whole.players, {player})
            claim(whole, whole.seat)
        return whole, False
    return _store(review)


def _review_of_whole(transcript: "Transcript", visitor: str) -> Review | None:
    """A finished review of this match that holds more of it."""
    trace = trace_of(transcript)
    alike = reviews_of(visitor).filter(length=transcript.rules.length)
    longer = (each for each in overlapping(alike, trace) if each.trace != trace)
    return next((each for each in longer if is_part(trace, each.trace)), None)


def _practice_game_in(transcript: "Transcript", visitor: str) -> tuple[Game, "Transcript"] | None:
    """A file does not say that its match was practice, so the visitor's own are looked through."""
    from games.backgammon.transcript import transcript_of

    games = Game.objects.filter(kind="backgammon", seats__visitor_id=visitor, practice=True)
    alike = games.filter(
        status=Status.FINISHED, sealed=False, settings__length=transcript.rules.length
    )
    unreviewed = alike.exclude(reviews__owner_id=visitor).distinct().order_by("-updated")
    for game in unreviewed.filter(seq__lte=_MOST_AWAITED_STEPS)[:_MOST_COMPARED_GAMES]:
        played = transcript_of(record_of(game.id))
        if played.fingerprint == transcript.fingerprint or is_part(
            trace_of(transcript), trace_of(played)
        ):
            return game, finished_transcript(game, visitor)
    return None


@transaction.atomic
def claim(review: Review, seat: int | None) -> None:
    """Say which side was the owner's, here and in other files with that name and no side yet."""
    lock_visitor(review.owner_id)
    reviews_of(review.owner_id).filter(id=review.id).update(seat=seat)
    if seat is None or review.game_id:
        return
    for other in reviews_of(review.owner_id).filter(seat=None, game=None):
        other.seat = seat_among(other.players, {review.players[seat]})
        other.save(update_fields=["seat"])


@transaction.atomic
def start(review: Review) -> None:
    """Unless it is done or under way. Raises Refusal."""
    lock_visitor(review.owner_id)
    try:
        review.refresh_from_db(fields=["ratings", "job"])
    except Review.DoesNotExist:
        raise Refusal("unknown_game", "That review has been deleted.") from None
    if review.ratings is None and not (review.job and review.job.unfinished):
        urgency = urgency_of(review.game)
        arguments, most = {"review_id": review.id}, MAX_UNFINISHED[urgency]
        review.job = jobs.submit_for_visitor(
            "backgammon review", arguments, review.owner_id, urgency, most=most
        )
        review.save(update_fields=["job"])


@transaction.atomic
def remove(review: Review) -> None:
    lock_visitor(review.owner_id)
    if review.job:
        jobs.cancel(review.job)
    review.delete()


def _new_review(transcript: "Transcript", visitor: str) -> Review:
    played = timezone.now()
    if transcript.date:
        played = datetime.datetime.combine(transcript.date, played.timetz())
    return Review(
        owner_id=visitor,
        fingerprint=transcript.fingerprint,
        players=[clean_name(name[:MAX_NAME]) for name in transcript.players],
        length=transcript.rules.length,
        score=transcript.final_score,
        played=played,
    )


@transaction.atomic
def _store(new: Review) -> tuple[Review, bool]:
    lock_visitor(new.owner_id)
    owned = reviews_of(new.owner_id)
    known = owned.filter(fingerprint=new.fingerprint).first()
    if known is None:
        if owned.count() >= MAX_REVIEWS:
            raise Refusal("forbidden", "You have %d reviews. Delete some first.", MAX_REVIEWS)
        new.save()
    elif known.seat is None and new.seat is not None and known.players == new.players:
        claim(known, new.seat)
    start(known or new)
    return (known.part_of or known, False) if known else (new, True)


def _own_names(visitor: str) -> set[str]:
    claimed = reviews_of(visitor).filter(game=None).values_list("players", "seat").distinct()
    return {players[seat] for players, seat in claimed if seat is not None}
