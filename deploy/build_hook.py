"""Gives pip, pipx and uv the advice of run.py, before they try to compile Numba."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PythonCheck(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        python = runpy.run_path(str(Path(self.root) / "run.py"))["Python"].running()
        if objection := python.objection():
            raise SystemExit(f"{objection}\nWith uv or pipx, add: --python 3.13")
