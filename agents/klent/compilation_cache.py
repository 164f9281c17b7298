"""Keeps JAX's compiled programs. JAX would warn of a damaged one for good, and never replace it."""

from pathlib import Path
from typing import Any

import jax

from games.core.checksums import CacheEntry

_AFTER_COMPILING = "/jax/core/compile/backend_compile_duration"


def use_compilation_cache(folder: Path) -> None:
    known = set(_entries(folder))
    for entry in [each for each in known if not each.is_intact()]:
        entry.discard()
        known.remove(entry)

    def seal_new_entries(event: str, duration_secs: float, **_more: Any) -> None:
        for entry in set(_entries(folder)) - known if event == _AFTER_COMPILING else ():
            entry.seal()
            known.add(entry)

    config: Any = jax.config
    config.update("jax_compilation_cache_dir", str(folder))
    jax.monitoring.register_event_duration_secs_listener(seal_new_entries)


def _entries(folder: Path) -> list[CacheEntry]:
    return [CacheEntry(folder, file.name) for file in folder.glob("*-cache")]
