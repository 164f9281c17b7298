"""Stores what a run does: points, scenes, snapshots and checkpoints.

`Run.writer` names the job and the start of it that may write, and every write checks that first.
So a worker that froze and was replaced changes nothing when it wakes up.
"""

import contextlib
import dataclasses
import time
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import F, QuerySet

from agents.core import Progress
from agents.core.weights import load_weights, save_weights
from agents.lab import Experiment
from games.core import InputError
from playground.jobs import tasks
from playground.lab import files, limits
from playground.lab.models import Point, Run, Snapshot
from playground.storage.files import temporary_file
from playground.storage.transactions import expiring_transaction

_HANDOVER_SECONDS = 10
_POLL_SECONDS = 0.1


class RunLost(Exception):
    """The run was deleted while it trained, or another worker has it now."""


def take_over(run_id: str, progress: tasks.JobProgress) -> Run | None:
    """The run, unless it has ended, with this job as its writer. Raises Stopped."""
    job_id, start = progress.start
    row = Run.objects.filter(id=run_id, ending="")
    # A run that is resumed at once lets its last job write the checkpoint, if that is alive.
    busy = row.exclude(writer="").exclude(writer__startswith=job_id)
    deadline = time.monotonic() + _HANDOVER_SECONDS
    while busy.exists() and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    with progress.holding_job():
        row.update(writer=f"{job_id}/{start}")
        return row.first()


def own_row(run: Run) -> QuerySet[Run]:
    """Empty once the run has another writer."""
    return Run.objects.filter(id=run.id, writer=run.writer)


class RunRecorder:
    """`point` is the number of the latest point, and `latest` its report.

    `elapsed` is the time that viewers have waited for it: training, measuring and pacing.
    """

    def __init__(self, run: Run, experiment: Experiment) -> None:
        self._run, self._experiment = run, experiment
        self.point, self.elapsed = -1, 0.0
        self.latest = Progress(0, 0, 0)

    def rewind(self) -> None:
        """To the checkpoint, or without a sound one to the start. The rest will repeat itself."""
        run = self._run
        for point in files.checkpoints(run.id)[-1:]:
            with contextlib.suppress(InputError, Point.DoesNotExist):
                metrics = run.points.get(number=point).metrics
                self._experiment.learner.resume(load_weights(files.checkpoint_path(run.id, point)))
                totals = {name: metrics.pop(name) for name in ("games", "seconds", "fraction")}
                self.elapsed = metrics.pop("elapsed", totals["seconds"])
                self.point, self.latest = point, Progress(**totals, metrics=metrics)
        with self._writing():
            run.points.filter(number__gt=self.point).delete()

    def add_point(self, report: Progress, waited: float = 0, **fields: Any) -> None:
        """Raises InputError if the learner has diverged."""
        measured = report.metrics | self._experiment.measure()
        metrics = {name: float(value) for name, value in measured.items()}
        if not all(abs(value) < limits.LARGEST_METRIC for value in metrics.values()):
            raise InputError("the run diverged: choose a lower learning rate")
        self.point, self.latest = self.point + 1, dataclasses.replace(report, metrics=metrics)
        totals = {"games": report.games, "seconds": report.seconds, "fraction": report.fraction}
        self.elapsed += waited
        goal = self._run.subject.goal
        strength = metrics.get(goal.metric) if goal else self._strength()
        if strength is not None:  # A costly test is not made at every point.
            fields["strength"] = strength
        with self._writing(**totals, **fields):
            point = metrics | totals | {"elapsed": self.elapsed}
            self._run.points.create(number=self.point, metrics=point)

    def add_scene(self, seconds: float) -> None:
        scene = msgspec.json.encode(self._experiment.scene(seconds), enc_hook=tasks.from_numpy)
        self.update(scene=scene.decode(), scenes=F("scenes") + 1)

    def add_snapshot(self) -> None:
        """After a rewind, a point keeps the snapshot that it had."""
        if self._run.snapshots.filter(point=self.point).exists():
            return
        snapshot = Snapshot(
            run=self._run,
            point=self.point,
            games=self.latest.games,
            strength=self._strength(),
            notes=tasks.storable(self._experiment.notes()),
            step=tasks.storable(self._experiment.step()),
        )
        weights = self._experiment.learner.weights()
        strength = weights.strength | {"lab": self.latest.metrics}
        with temporary_file() as path:
            save_weights(dataclasses.replace(weights, strength=strength), path)
            with self._writing(games=self.latest.games):
                files.store_snapshot(snapshot, path)
                snapshot.save()

    def save_checkpoint(self) -> None:
        with temporary_file() as path:
            save_weights(self._experiment.learner.checkpoint(), path, compress=False)
            with self._writing():
                files.store_checkpoint(self._run.id, self.point, path)

    def update(self, **fields: Any) -> None:
        """Raises RunLost."""
        if not own_row(self._run).update(**fields):
            raise RunLost

    @contextlib.contextmanager
    def _writing(self, **fields: Any) -> Iterator[None]:
        """The update locks the row, so nobody takes the run over meanwhile. Raises RunLost."""
        with expiring_transaction():
            self.update(writer=self._run.writer, **fields)
            yield

    def _strength(self) -> float | None:
        return self.latest.metrics.get(self._run.subject.strength_curve(self._run.values).metric)
