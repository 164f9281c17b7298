"""The students' best snapshots compete, as a job."""

from django.db import transaction
from django.utils.translation import gettext as _

from agents.lab import get_subject
from games.core import Json, Seed
from playground.jobs import service as jobs
from playground.jobs.models import Urgency
from playground.jobs.tasks import Progress
from playground.lab import classes, files
from playground.lab.models import FORMAT_VERSION, RoomLab, Snapshot
from playground.live.errors import Refusal

_REPORTS = 100


@transaction.atomic
def start(lab: RoomLab) -> None:
    """Raises Refusal."""
    best = classes.best_runs(lab).values()
    entrants = [snapshot.id for run in best if (snapshot := run.snapshots.last())]
    if len(entrants) < 2:
        raise Refusal("invalid", _("A contest needs two students with a finished run."))
    if not get_subject(lab.learner).plays:
        raise Refusal("invalid", _("This learner plays none of the site’s games."))
    if lab.contest:
        jobs.cancel(lab.contest)
    arguments = {"learner": lab.learner, "entrants": entrants, "seed": Seed.random().hex}
    lab.contest = jobs.submit("lab contest", arguments, lab.room_id, Urgency.AWAITED, most=2)
    lab.save(update_fields=["contest"])


def hold_contest(progress: Progress, learner: str, entrants: list[str], seed: str) -> Json:
    from agents.lab.contest import compete
    from games.core import get_game

    subject, snapshots = get_subject(learner), list(Snapshot.objects.filter(id__in=entrants))
    if len(snapshots) < 2:
        raise Refusal("invalid", _("A contest needs two students with a finished run."))
    board = snapshots[0].run.board
    seats, reported = get_game(board.game if board else "").seats, -1
    result: Json = {"version": FORMAT_VERSION, "share": seats > 1}
    weights = [files.snapshot_path(snapshot) for snapshot in snapshots]
    for fraction, estimates in compete(subject, weights, Seed.from_text(seed)):
        result["runs"] = {
            snapshot.run_id: {"mean": each.mean, "margin": each.margin, "games": seats * each.count}
            for snapshot, each in zip(snapshots, estimates, strict=True)
            if each
        }
        progress(fraction, result if int(fraction * _REPORTS) > reported else None)
        reported = int(fraction * _REPORTS)
    return result


def describe(lab: RoomLab) -> Json | None:
    if not (job := lab.contest):
        return None
    result = job.result or {"share": False, "runs": {}}
    rows = [
        result["runs"][run.id] | {"name": run.student.name, "url": run.get_absolute_url()}
        for run in classes.short_runs(lab).filter(id__in=result["runs"])
        if run.student
    ]
    rows.sort(key=lambda row: -row["mean"])
    return jobs.describe(job, "") | {"share": result["share"], "rows": rows}
