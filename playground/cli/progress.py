"""A progress bar on standard error that becomes occasional lines in a log file."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

_LOG_EVERY_SECONDS = 30


@contextlib.contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes the fraction done and a short note."""
    if not sys.stderr.isatty():
        yield _line_logger(title)
        return
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    note_column = TextColumn("{task.fields[note]}", markup=False)
    with Progress(
        *Progress.get_default_columns(), note_column, console=Console(stderr=True)
    ) as bar:
        task = bar.add_task(title, total=1, note="")
        yield lambda fraction, note: bar.update(task, completed=fraction, note=note)


def _line_logger(title: str) -> Callable[[float, str], None]:
    logged_at = time.monotonic()

    def log(fraction: float, note: str) -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at >= _LOG_EVERY_SECONDS:
            logged_at = time.monotonic()
            print(f"{title} {fraction:.0%}: {note}", file=sys.stderr, flush=True)

    return log
