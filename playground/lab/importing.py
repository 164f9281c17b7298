"""Weights from a visitor's file become a run with one snapshot."""

import contextlib
import zipfile
from pathlib import Path, PurePath

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from agents.lab import Subject
from games.core import InputError, Json
from games.core.files import unpacked_size
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.common.names import MAX_NAME
from playground.lab import files, limits, runs
from playground.lab.models import Ending, Run, Snapshot
from playground.storage.files import temporary_file
from playground.visitors.identity import clean_name


def import_weights(visitor: str, subject: Subject, upload: "UploadedFile[bytes]") -> Run:
    """Raises Refusal."""
    if (upload.size or 0) > limits.UPLOAD_BYTES:
        most = limits.UPLOAD_BYTES // 10**6
        raise Refusal("invalid", "A weight file has at most %d MB.", most)
    runs.admit(visitor, 1)
    name = clean_name(PurePath(upload.name or "").name[:MAX_NAME])
    run = Run(
        owner_id=visitor, name=name, learner=subject.name, values={}, seed=0, ending=Ending.IMPORTED
    )
    snapshot = Snapshot(run=run)
    try:
        with temporary_file() as path:
            path.write_bytes(upload.read())
            snapshot.notes = _checked_notes(subject, path, name)
            with transaction.atomic():
                run.save()
                snapshot.save()
                files.store_snapshot(snapshot, path)
    except OSError:
        raise Refusal("storage") from None
    return run


def _checked_notes(subject: Subject, path: Path, name: str) -> Json:
    """Raises Refusal."""
    experiment = subject.experiment_class()
    try:
        _check_unpacked_size(path)
        experiment.check_weights(path)
        return {"board": experiment.board_of(path)._asdict()} if subject.boards else {}
    except InputError as error:
        why = translated(error).replace(str(path.resolve()), name).replace(str(path), name)
        raise Refusal("invalid", "That cannot be imported: %s.", why) from None


def _check_unpacked_size(path: Path) -> None:
    size = 0
    # The reader of weights says what is wrong with a damaged file.
    damage = zipfile.BadZipFile, ValueError, RuntimeError, OSError
    with contextlib.suppress(*damage), zipfile.ZipFile(path) as archive:
        size = unpacked_size(archive)
    if size > limits.UNPACKED_UPLOAD_BYTES:
        raise InputError("it unpacks to over %d MB", limits.UNPACKED_UPLOAD_BYTES // 10**6)
