"""deploy/playground-restore, among stand-ins that only note how they were called."""

import os
import subprocess

import pytest

from tests.support.server import ROOT

# Fails as pg_restore does, unless the dump is whole.
STAND_IN = """#!/bin/sh
echo "${0##*/} $*" >> "${0%/*}/calls"
[ "$1" != pg_restore ] || grep -q whole
"""
HARMFUL = ("systemctl stop", "pg_dump", "DROP DATABASE IF EXISTS playground ", "systemctl start")


def restore(folder, content):
    for name in ("as-playground", "runuser", "systemctl"):
        (folder / name).write_text(STAND_IN)
        (folder / name).chmod(0o700)
    if content:
        (folder / "dump").write_text(content)
    command = [ROOT / "deploy/playground-restore", folder / "dump"]
    env = {"PATH": f"{folder}:{os.defpath}"}
    status = subprocess.run(command, env=env, capture_output=True).returncode
    calls = (folder / "calls").read_text().splitlines()
    return status, tuple(step for call in calls for step in HARMFUL if step in call)


@pytest.mark.parametrize("content", [None, "cut off"])
def test_a_missing_or_damaged_dump_leaves_the_site_alone(tmp_path, content):
    assert restore(tmp_path, content) == (1, ())


def test_the_database_is_kept_before_it_is_replaced(tmp_path):
    assert restore(tmp_path, "whole") == (0, HARMFUL)
