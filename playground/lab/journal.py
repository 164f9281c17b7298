"""Writes down what a run does: points, scenes, snapshots and checkpoints."""

import contextlib
import dataclasses
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from agents.core import Progress
from agents.core.weights import load_weights, save_weights
from agents.lab import Experiment
from games.core import InputError, Json
from playground.lab import files, limits
from playground.lab.models import Point, Run, Snapshot


class Deleted(Exception):
    """The run was deleted while it trained."""


class Journal:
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
        run.points.filter(number__gt=self.point).delete()

    def add_point(self, report: Progress, waited: float = 0, **fields: Any) -> None:
        """Raises InputError if the learner has diverged."""
        measured = report.metrics | self._experiment.measure()
        metrics = {name: float(value) for name, value in measured.items()}
        if not all(abs(value) < limits.LARGEST_METRIC for value in metrics.values()):
            raise InputError(_("the run diverged: choose a lower learning rate"))
        self.point, self.latest = self.point + 1, dataclasses.replace(report, metrics=metrics)
        totals = {"games": report.games, "seconds": report.seconds, "fraction": report.fraction}
        self.elapsed += waited
        goal = self._run.subject.goal
        strength = metrics.get(goal.metric) if goal else self._strength()
        if strength is not None:  # A costly test is not made at every point.
            fields["strength"] = strength
        with transaction.atomic():
            self.update(**totals, **fields)
            point = metrics | totals | {"elapsed": self.elapsed}
            self._run.points.create(number=self.point, metrics=point)

    def add_scene(self, seconds: float) -> None:
        self.update(scene=_encode(self._experiment.scene(seconds)), scenes=F("scenes") + 1)

    def add_snapshot(self) -> None:
        """After a rewind, a point keeps the snapshot that it had."""
        if self._run.snapshots.filter(point=self.point).exists():
            return
        snapshot = Snapshot(
            run=self._run,
            point=self.point,
            games=self.latest.games,
            strength=self._strength(),
            notes=_plain(self._experiment.notes()),
            step=_plain(self._experiment.step()),
        )
        weights = self._experiment.learner.weights()
        strength = weights.strength | {"lab": self.latest.metrics}
        save_weights(dataclasses.replace(weights, strength=strength), files.snapshot_path(snapshot))
        with transaction.atomic():
            self.update(games=self.latest.games)
            snapshot.save()

    def save_checkpoint(self) -> None:
        path = files.checkpoint_path(self._run.id, self.point)
        save_weights(self._experiment.learner.checkpoint(), path, compress=False)
        files.remove_checkpoints(self._run.id, but=self.point)

    def update(self, **fields: Any) -> None:
        """Raises Deleted."""
        if not Run.objects.filter(id=self._run.id).update(**fields):
            raise Deleted

    def _strength(self) -> float | None:
        return self.latest.metrics.get(self._run.subject.strength_curve(self._run.values).metric)


def _encode(value: Json) -> str:
    """NumPy's numbers and arrays become plain ones."""
    return msgspec.json.encode(value, enc_hook=lambda array: array.tolist()).decode()


def _plain(value: Json) -> Any:
    return msgspec.json.decode(_encode(value))
