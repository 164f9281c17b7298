"""The task that trains a run. Only the worker imports this."""

import bisect
import functools
import time

from agents.core import Progress as Report
from agents.lab import Experiment, get_subject
from games.core import InputError
from games.core.phrases import Phrase
from playground.common.errors import Refusal
from playground.common.languages.text import stored
from playground.jobs.running import is_outage
from playground.jobs.tasks import Progress, Stopped
from playground.lab import files, limits
from playground.lab.journal import Deleted, Journal, own_row, take_over
from playground.lab.meter import Meter
from playground.lab.models import Ending, Run

# Closer together at first, where most is learned.
_SNAPSHOT_FRACTIONS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)
_SHORT_SNAPSHOT_FRACTIONS = (0.02, 0.2)
_CHECKPOINT_SECONDS = 15
_SCENE_SECONDS = 0.8
_FIRST_SCENE_SECONDS, _LAST_SCENE_SECONDS = 2, 60


def train(progress: Progress, run_id: str) -> None:
    run = take_over(run_id, progress)
    try:
        if run:
            _train(run, progress)
    except Deleted:
        pass
    except OSError as error:
        if is_outage(error):
            raise
        raise InputError("the run could not be saved: %s", error.strerror or error) from None
    finally:
        if run:
            own_row(run).update(writer="")
        if Run.objects.filter(id=run_id).exclude(ending="").exists():
            files.remove_checkpoints(run_id)


def warm_up(_progress: Progress, learner: str) -> None:
    _load(learner)


@functools.cache
def _load(learner: str) -> None:
    experiment = get_subject(learner).start({})
    experiment.measure()
    next(iter(experiment.learner))
    experiment.scene(_FIRST_SCENE_SECONDS)
    experiment.step()


def _train(run: Run, progress: Progress) -> None:
    try:
        with Meter(has_threads=run.subject.has_threads) as meter:
            experiment = run.subject.start(run.values, run.seed)
            ending, reason = _Session(run, experiment, progress, meter).train()
    except Refusal:
        raise
    except InputError as error:
        ending, reason = Ending.FAILED, error.phrase
    own_row(run).filter(ending="").update(ending=ending, reason=stored(reason))


class _Session:
    """One stretch of a run, from its start or a checkpoint until it ends or is paused."""

    def __init__(self, run: Run, experiment: Experiment, progress: Progress, meter: Meter) -> None:
        self._run, self._learner, self._progress = run, experiment.learner, progress
        self._journal, self._meter = Journal(run, experiment), meter
        self._journal.rewind()
        # Compiling is done by the first report, so estimates and limits count from there.
        self._first: tuple[float, float, float] | None = None
        self._spent = run.processor_seconds
        self._shown_at = self._saved_at = self._reported_at = self._recorded_at = time.monotonic()

    def train(self) -> tuple[Ending, str]:
        """Raises Stopped when paused, Refusal when out of disk, and InputError on divergence."""
        journal, limit = self._journal, ""
        if journal.point < 0:
            journal.add_point(journal.latest)
            journal.add_snapshot()
        journal.add_scene(_FIRST_SCENE_SECONDS)
        try:
            for report in self._learner:
                self._record(report)
                if report.fraction < 1 and (limit := self._limit_reached()):
                    break
                self._progress(report.fraction)
                self._save_now_and_then()
                self._keep_pace()
        except (Stopped, Refusal):
            journal.save_checkpoint()
            self._halt(may_snapshot=self._run.snapshots.count() < limits.SNAPSHOTS - 1)
            raise
        self._halt(may_snapshot=True)
        return Ending.STOPPED if limit else Ending.DONE, limit

    def _record(self, report: Report) -> None:
        journal, now = self._journal, time.monotonic()
        waited = now - self._recorded_at if self._first else report.seconds - journal.latest.seconds
        self._recorded_at = now
        self._first = self._first or (now, self._meter.read(), report.fraction)
        began, processor, fraction = self._first
        gained = report.fraction - fraction
        left = (now - began) * (1 - report.fraction) / gained if gained else None
        self._spent = self._run.processor_seconds + self._meter.read() - processor
        marks = _SHORT_SNAPSHOT_FRACTIONS if self._run.student_id else _SNAPSHOT_FRACTIONS
        passed = bisect.bisect(marks, journal.latest.fraction)
        journal.add_point(report, waited, seconds_left=left, processor_seconds=self._spent)
        is_due = bisect.bisect(marks, report.fraction) > passed
        if is_due and self._run.snapshots.count() < limits.SNAPSHOTS - 1:
            journal.add_snapshot()
        if (unseen := now - self._shown_at) >= _SCENE_SECONDS:
            journal.add_scene(min(unseen, _LAST_SCENE_SECONDS))
            self._shown_at = now

    def _limit_reached(self) -> str:
        most = limits.SHORT_PROCESSOR_SECONDS if self._run.student_id else limits.PROCESSOR_SECONDS
        if self._spent >= most:
            return Phrase("a run may compute for %d seconds, and this one has", most)
        if self._journal.point + 1 >= limits.POINTS:
            return Phrase("a run may draw %d points, and this one has", limits.POINTS)
        return ""

    def _save_now_and_then(self) -> None:
        if time.monotonic() - self._saved_at >= _CHECKPOINT_SECONDS:
            files.require_space()
            self._journal.save_checkpoint()
            self._saved_at = time.monotonic()

    def _keep_pace(self) -> None:
        """Short runs go flat out: the next student is waiting."""
        if not self._run.student_id:
            time.sleep(max(0, self._reported_at + self._run.subject.pace - time.monotonic()))
        self._reported_at = time.monotonic()

    def _halt(self, *, may_snapshot: bool) -> None:
        if may_snapshot:
            self._journal.add_snapshot()
        self._journal.add_scene(_LAST_SCENE_SECONDS)
