"""A visitor's PR: over time, and by kind of position. Practice games do not count."""

from typing import NamedTuple

from django.db.models import Count, F, Q, Sum
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from agents.backgammon.review.ratings import Rating
from agents.backgammon.review.weaknesses import FEWEST_GAMES, Sample, weakness_in
from games.core import Json
from playground.coach.labels import CUBE_ERRORS, POSITION_KINDS
from playground.coach.models import KindTally, Mistake, in_reviews_of
from playground.coach.reviews import counted_reviews

_RECENT = 10
_MOST_PLOTTED = 200


class KindRow(NamedTuple):
    kind: str
    label: str
    sample: Sample
    share: float  # of all the equity that was lost, in percent


def recent_ratings(visitor: str) -> list[Rating]:
    """Of the last ten matches, the newest first."""
    ratings: list[Rating] = []
    rated = counted_reviews(visitor).filter(practice=False).exclude(seat=None)
    for review in rated.order_by("-played", "-id").iterator(2 * _RECENT):
        if (rating := review.own_rating) and rating.overall.decisions:
            ratings.append(rating)
        if len(ratings) == _RECENT:
            break
    return ratings


def pr_history(visitor: str) -> Json:
    """Matches are pooled by decisions, so a long one weighs more."""
    counted = counted_reviews(visitor).filter(practice=False).order_by("played", "id")
    rated = [(review, review.own_rating) for review in counted]
    dates = [review.played for review, rating in rated if rating and rating.overall.decisions]
    ratings = [rating for _review, rating in rated if rating and rating.overall.decisions]
    points = [
        [index + 1, ratings[index].overall.pr, _recent(ratings[: index + 1]).overall.pr]
        for index in range(max(len(ratings) - _MOST_PLOTTED, 0), len(ratings))
    ]
    recent, ever = _recent(ratings), sum(ratings, Rating())
    return {
        "matches": len(ratings),
        "since": min(dates, default=None),
        "figures": [
            (_("Overall"), recent.overall, ever.overall),
            (_("Checker play"), recent.checker, ever.checker),
            (_("Cube"), recent.cube, ever.cube),
        ],
        "window": _RECENT,
        "points": points,
    }


def by_kind(visitor: str, period: Q | None = None) -> Json:
    """PR for each kind of position, the cube errors of each kind, and what to work on."""
    counted = in_reviews_of(visitor) & Q(review__practice=False) & (period or Q())
    samples = _samples(counted)
    lost = sum(sample.lost for sample in samples.values())
    rows = {
        kind: KindRow(kind, str(label), samples[kind], lost and 100 * samples[kind].lost / lost)
        for kind, label in POSITION_KINDS.items()
        if kind in samples
    }
    on_cube = Mistake.objects.filter(counted).exclude(cube_error="").values("cube_error")
    cube_rows = [
        row | {"label": CUBE_ERRORS[row["cube_error"]], "share": 100 * row["lost"] / lost}
        for row in on_cube.annotate(count=Count("id"), lost=Sum("loss")).order_by("-lost")
    ]
    found = {"rows": list(rows.values()), "cube_rows": cube_rows, "fewest_games": FEWEST_GAMES}
    if weakness := weakness_in(samples):
        row = rows[weakness.kind]
        found |= {"weakest": row, "advice": _advice(row, weakness.elsewhere, weakness.is_clear)}
    return found


def _recent(ratings: list[Rating]) -> Rating:
    return sum(ratings[-_RECENT:], Rating())


def _samples(counted: Q) -> dict[str, Sample]:
    decisions, lost = F("decisions"), F("lost")
    terms = decisions, lost, decisions * decisions, lost * lost, decisions * lost
    sums = {f"sum_{number}": Sum(term) for number, term in enumerate(terms)}
    kinds = KindTally.objects.filter(counted).values("kind").annotate(games=Count("id"), **sums)
    return {kind: Sample(*row) for kind, *row in kinds.values_list("kind", "games", *sums)}


def _advice(row: KindRow, elsewhere: Sample, is_clear: bool) -> str:
    values = {
        "kind": row.label,
        "here": number_format(round(row.sample.pr, 1), 1),
        "elsewhere": number_format(round(elsewhere.pr, 1), 1),
    }
    if is_clear:
        text = _("Work on “%(kind)s”: your PR there is %(here)s, against %(elsewhere)s elsewhere.")
    else:
        text = _(
            "So far “%(kind)s” looks weakest, with a PR of %(here)s against %(elsewhere)s "
            "elsewhere. That may still be chance."
        )
    return text % values
