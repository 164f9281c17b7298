"""The code that authors get from us: starters, kits, and what runs a bot outside the browser."""

import re
from pathlib import Path

from django.utils.translation import gettext as _

from playground.bots.dialects import FOLDERS
from playground.common.paths import pages_folder
from playground.contest import bot_process

ENDINGS = {"javascript": "js", "python": "py"}
FIRST_STARTER = "simple"

_HERE = Path(__file__).parent
_RELAYS_IMPORT = re.compile(r"# .*\nfrom playground\.contest\.bot_process import \([^)]*\)")


def starter_titles(game: str) -> dict[str, str]:
    search = _("Search") if game == "pacman" else _("Expectimax")
    return {"line": _("One line"), FIRST_STARTER: _("Simple rules"), "search": search}


def starter(game: str, language: str, name: str) -> str:
    return _read(_HERE / "starters" / FOLDERS[game] / f"{name}.{ENDINGS[language]}")


def kit(game: str, language: str) -> str:
    folder = _HERE if language == "python" else pages_folder() / "static" / "bots"
    return _read(folder / "kits" / f"{FOLDERS[game]}.{ENDINGS[language]}")


def runner(language: str) -> str:
    return _read(_HERE / "kits" / f"run.{ENDINGS[language]}")


def relay() -> str:
    """As one file that runs alone: the module that it imports takes the place of the import."""
    module = _read(Path(bot_process.__file__)).partition("import annotations\n")[2]
    before, after = _RELAYS_IMPORT.split(_read(_HERE / "relay.py"))
    return before + module + after


def project(game: str, language: str, source: str) -> dict[str, str]:
    """The files with which a bot from the editor plays through the relay, by name."""
    ending = ENDINGS[language]
    files = {"bot": source, "kit": kit(game, language), "run": runner(language)}
    return {f"{name}.{ending}": text for name, text in files.items()} | {"relay.py": relay()}


def _read(path: Path) -> str:
    return path.read_text("utf-8")
