import dataclasses
import io
import zipfile

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.core import Budget
from agents.core.weights import load_weights, save_weights
from agents.td_gammon.versions import VERSIONS
from games.twenty48 import position
from playground.lab import files, limits
from playground.lab.models import Run
from playground.live.descriptor import get_descriptor
from playground.live.models import Game
from tests.lab.conftest import run_folder

TD_GAMMON = VERSIONS["0.0"].weights


def upload(lab, learner, content):
    file = SimpleUploadedFile("mine.npz", content)
    return lab.client.post("/lab/import", {"learner": learner, "file": file})


def candidates(lab, snapshot):
    lab.client.post(f"/lab/snapshots/{snapshot.id}/use", {"as": "watch"})
    agent = Game.objects.latest("created").seats.get().agent
    return agent, opinion_of(agent)


def opinion_of(agent):
    state = position((2, 4, 8, 8) + (0,) * 12)
    return get_descriptor("2048").make_agent(agent).decide(state, Budget()).candidates


def test_exported_weights_import_and_play_alike_even_once_their_run_is_deleted(lab):
    run = lab.finish()
    agent, opinion = candidates(lab, run.snapshots.last())
    assert opinion != candidates(lab, run.snapshots.first())[1]
    assert upload(lab, "2048", lab.weights(run)).status_code == 302
    assert candidates(lab, Run.objects.last().snapshots.get())[1] == opinion
    lab.client.post(f"{run.get_absolute_url()}delete")
    assert not run_folder(run).exists()
    assert opinion_of(agent) == opinion


def changed(folder, **arrays):
    weights = load_weights(TD_GAMMON)
    save_weights(dataclasses.replace(weights, arrays=weights.arrays | arrays), folder / "changed")
    return (folder / "changed").read_bytes()


def pickled(_folder):
    with zipfile.ZipFile(file := io.BytesIO(TD_GAMMON.read_bytes()), "a") as archive:
        np.save(member := io.BytesIO(), np.array([print]), allow_pickle=True)
        archive.writestr("extra.npy", member.getvalue())
    return file.getvalue()


FAULTS = {
    "mine.npz is not a Playground weight file": lambda _: TD_GAMMON.read_bytes()[:-50],
    "or is damaged": pickled,
    "layers are not those": lambda folder: changed(folder, output=np.zeros((3, 4), np.float32)),
    "That cannot be imported: mine.npz": lambda folder: changed(
        folder, output=np.full((41, 4), np.nan, np.float32)
    ),
    "unpacks to over 1 MB": lambda folder: changed(folder, extra=np.zeros(200_000)),
    "at most 1 MB": lambda _: bytes(1_000_001),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_file_is_refused_with_its_cause(lab, tmp_path, monkeypatch, cause):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10**6)
    monkeypatch.setattr(limits, "UNPACKED_UPLOAD_BYTES", 10**6)
    answer = upload(lab, "td-gammon", FAULTS[cause](tmp_path))
    assert cause in answer.context["import_error"]
    assert str(tmp_path) not in answer.text
    assert not (Run.objects.exists() or files.used_bytes())


def test_another_learners_weights_are_refused(lab):
    answer = upload(lab, "2048", TD_GAMMON.read_bytes())
    assert "holds 'td-gammon-network/1', not '2048-ntuple/1'" in answer.context["import_error"]
