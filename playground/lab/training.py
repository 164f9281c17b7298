"""The task that trains a run. Only the worker imports this."""

import bisect
import functools
import threading
import time
from typing import ClassVar, Self

from agents.core import Progress
from agents.lab import Experiment, get_subject
from games.core import InputError
from games.core.phrases import Phrase
from playground.common.errors import Refusal
from playground.common.languages.text import stored
from playground.jobs.running import is_outage
from playground.jobs.tasks import JobProgress, Stopped
from playground.lab import files, limits
from playground.lab.models import Ending, Run
from playground.lab.recorder import RunLost, RunRecorder, own_row, take_over

# Closer together at first, where most is learned.
_SNAPSHOT_FRACTIONS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)
_SHORT_SNAPSHOT_FRACTIONS = (0.02, 0.2)
_CHECKPOINT_SECONDS = 15
_SCENE_SECONDS = 0.8
_FIRST_SCENE_SECONDS, _LAST_SCENE_SECONDS = 2, 60


def train(progress: JobProgress, run_id: str) -> None:
    run = take_over(run_id, progress)
    try:
        if run:
            _train(run, progress)
    except RunLost:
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


def warm_up(_progress: JobProgress, learner: str) -> None:
    _load(learner)


@functools.cache
def _load(learner: str) -> None:
    experiment = get_subject(learner).start({})
    experiment.measure()
    next(iter(experiment.learner))
    experiment.scene(_FIRST_SCENE_SECONDS)
    experiment.step()


def _train(run: Run, progress: JobProgress) -> None:
    try:
        with ProcessorTimer(has_threads=run.subject.has_threads) as timer:
            experiment = run.subject.start(run.values, run.seed)
            ending, reason = _Trainer(run, experiment, progress, timer).train()
    except Refusal:
        raise
    except InputError as error:
        ending, reason = Ending.FAILED, error.phrase
    own_row(run).filter(ending="").update(ending=ending, reason=stored(reason))


class ProcessorTimer:
    """A run's processor time, in a worker with several. Read it on the run's own thread.

    A learner that `has_threads` hands its work to a library's pool, which all runs share and no
    clock tells apart. So it is charged an equal share of what the whole process computes.
    """

    _open: ClassVar[set["ProcessorTimer"]] = set()
    _lock = threading.Lock()

    def __init__(self, *, has_threads: bool) -> None:
        self._has_threads, self._seconds = has_threads, 0.0
        self._thread, self._process = time.thread_time(), time.process_time()

    def __enter__(self) -> Self:
        with self._lock:
            self._open.add(self)
        return self

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._open.remove(self)

    def read(self) -> float:
        """Seconds since it was made."""
        thread, process = time.thread_time(), time.process_time()
        share = (process - self._process) / len(self._open) if self._has_threads else 0
        self._seconds += max(thread - self._thread, share)
        self._thread, self._process = thread, process
        return self._seconds


class _Trainer:
    """Trains a run from its start or a checkpoint, until it ends or is paused."""

    def __init__(
        self, run: Run, experiment: Experiment, progress: JobProgress, timer: ProcessorTimer
    ) -> None:
        self._run, self._learner, self._progress = run, experiment.learner, progress
        self._recorder, self._timer = RunRecorder(run, experiment), timer
        self._recorder.rewind()
        # Compiling is done by the first report, so estimates and limits count from there.
        self._first: tuple[float, float, float] | None = None
        self._spent = run.processor_seconds
        self._shown_at = self._saved_at = self._reported_at = self._recorded_at = time.monotonic()

    def train(self) -> tuple[Ending, str]:
        """Raises Stopped when paused, Refusal when out of disk, and InputError on divergence."""
        recorder, limit = self._recorder, ""
        if recorder.point < 0:
            recorder.add_point(recorder.latest)
            recorder.add_snapshot()
        recorder.add_scene(_FIRST_SCENE_SECONDS)
        try:
            for report in self._learner:
                self._record(report)
                if report.fraction < 1 and (limit := self._limit_reached()):
                    break
                self._progress(report.fraction)
                self._save_now_and_then()
                self._keep_pace()
        except (Stopped, Refusal):
            recorder.save_checkpoint()
            self._halt(may_snapshot=self._run.snapshots.count() < limits.SNAPSHOTS - 1)
            raise
        self._halt(may_snapshot=True)
        return Ending.STOPPED if limit else Ending.DONE, limit

    def _record(self, report: Progress) -> None:
        recorder, now = self._recorder, time.monotonic()
        waited = (
            now - self._recorded_at if self._first else report.seconds - recorder.latest.seconds
        )
        self._recorded_at = now
        self._first = self._first or (now, self._timer.read(), report.fraction)
        began, processor, fraction = self._first
        gained = report.fraction - fraction
        left = (now - began) * (1 - report.fraction) / gained if gained else None
        self._spent = self._run.processor_seconds + self._timer.read() - processor
        marks = _SHORT_SNAPSHOT_FRACTIONS if self._run.student_id else _SNAPSHOT_FRACTIONS
        passed = bisect.bisect(marks, recorder.latest.fraction)
        recorder.add_point(report, waited, seconds_left=left, processor_seconds=self._spent)
        is_due = bisect.bisect(marks, report.fraction) > passed
        if is_due and self._run.snapshots.count() < limits.SNAPSHOTS - 1:
            recorder.add_snapshot()
        if (unseen := now - self._shown_at) >= _SCENE_SECONDS:
            recorder.add_scene(min(unseen, _LAST_SCENE_SECONDS))
            self._shown_at = now

    def _limit_reached(self) -> str:
        most = limits.SHORT_PROCESSOR_SECONDS if self._run.student_id else limits.PROCESSOR_SECONDS
        if self._spent >= most:
            return Phrase("a run may compute for %d seconds, and this one has", most)
        if self._recorder.point + 1 >= limits.POINTS:
            return Phrase("a run may draw %d points, and this one has", limits.POINTS)
        return ""

    def _save_now_and_then(self) -> None:
        if time.monotonic() - self._saved_at >= _CHECKPOINT_SECONDS:
            files.require_space()
            self._recorder.save_checkpoint()
            self._saved_at = time.monotonic()

    def _keep_pace(self) -> None:
        """Short runs go flat out: the next student is waiting."""
        if not self._run.student_id:
            time.sleep(max(0, self._reported_at + self._run.subject.pace - time.monotonic()))
        self._reported_at = time.monotonic()

    def _halt(self, *, may_snapshot: bool) -> None:
        if may_snapshot:
            self._recorder.add_snapshot()
        self._recorder.add_scene(_LAST_SCENE_SECONDS)
