import os
import sys
from pathlib import Path

from django.conf import settings
from django.utils import translation

from games.core import add_game_file, game_names
from tests.support.isolation import isolated
from tests.support.own_files import PIG


def state():
    places = dict(os.environ), Path.cwd(), sys.path.copy()
    return translation.get_language(), settings.LAN, game_names(), *places


def test_a_test_leaves_nothing_behind(client, db, tmp_path):
    before = state()
    with isolated():
        client.get("/privacy/", headers={"Accept-Language": "de"})
        settings.LAN = True
        add_game_file(PIG)
        os.environ |= {"PLAYGROUND_LAN": "1", "PLAYGROUND_DATA_DIR": "elsewhere"}
        os.chdir(tmp_path)
        sys.path.append(str(tmp_path))
        assert all(now != then for now, then in zip(state(), before, strict=True))
    assert state() == before
