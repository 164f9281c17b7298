"""The files of a bot's kit, with a game's own rules if it can run them. It loads no Django."""

import keyword
import sys
from pathlib import Path

import agents.core.agent
import games.core
from games.core.file_game import FileGame
from games.core.registry import game_info
from playground.common.paths import pages_folder

_CORE = ("chance.py", "completed.py", "errors.py", "phrases.py", "protocols.py")
"""These keep to the standard library of Python 3.9."""
_TAKEN = {"agents", "bot", "games", "kit", "relay", "run", "served_game", *sys.stdlib_module_names}

_SERVED = '''"""The rules as `choose` gets them."""

import {module} as module
from games.core.completed import CompletedRules

GAME = CompletedRules(module.{attribute}, {name!r})
'''


def files_of_kit(folder: str, game: str, language: str) -> dict[str, str]:
    """What a bot needs beside it, by path. `folder` names the kit."""
    kits = Path(__file__).parent / "kits"
    if language == "python":
        files = {"kit.py": kits / f"{folder}.py", "run.py": kits / "run.py"}
        if (model := kits / f"{folder}_model.py").exists():
            files["model.py"] = model
        return {name: path.read_text("utf-8") for name, path in files.items()} | python_rules(game)
    parts = [*javascript_rules(game), *_scripts().glob(f"{folder}-model.js")]
    parts += [_scripts() / f"{folder}.js", _scripts() / "answer.js"]
    kit = "\n".join(path.read_text("utf-8") for path in parts)
    return {"kit.js": kit, "run.js": (kits / "run.js").read_text("utf-8")}


def javascript_rules(game: str) -> list[Path]:
    return [path for path in (_scripts() / "rules").glob("*.js") if path.stem == game]


def python_rules(game: str) -> dict[str, str]:
    """By path. Empty unless the game is one file."""
    if (file := game_info(game).file) is None:
        return {}
    core, module = Path(games.core.__file__).parent, _module_name(file)
    paths = {f"games/core/{name}": core / name for name in _CORE}
    paths["games/core/__init__.py"] = Path(__file__).parent / "kits" / "games_core.py"
    paths["agents/core/__init__.py"] = Path(agents.core.agent.__file__)
    return {name: path.read_text("utf-8") for name, path in paths.items()} | {
        "games/__init__.py": "",  # Or an installed Playground's folder would come first.
        "agents/__init__.py": "",
        f"{module.replace('.', '/')}.py": file.source,
        "served_game.py": _SERVED.format(module=module, attribute=file.attribute, name=game),
    }


def _scripts() -> Path:
    return pages_folder() / "static" / "bots" / "kits"


def _module_name(file: FileGame) -> str:
    """The one by which an agent's file imports it, if it can."""
    stem = file.path.stem
    if file.is_shipped:
        return f"games.{file.path.parent.name}.{stem}"
    is_free = stem.isidentifier() and not (keyword.iskeyword(stem) or stem.lower() in _TAKEN)
    return stem if is_free else "own_game"
