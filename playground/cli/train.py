"""`playground train`"""

import math
import signal
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from games.core import InputError
from games.core.registry import name_or_file
from playground.cli.options import read_changes
from playground.cli.streams import progress_bar

if TYPE_CHECKING:
    from agents.core import Learner, Progress

_CHECKPOINT_EVERY_SECONDS = 180
_TRIAL_BYTES = 1 << 20
_MAX_THREADS = 256
_MAX_MINUTES = 60 * 24 * 30


def train(
    learner: Annotated[
        str,
        typer.Argument(
            help="backgammon, backgammon-refine, td-gammon, 2048, 2048-risk, 2048-3x3, 2048-5x5, "
            "ase-ace, anderson, samuel, klent, td."
        ),
    ],
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seeds the whole run.")] = 0,
    minutes: Annotated[
        float | None, typer.Option(help="Fit the schedule to this much training time.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where the weights go (LEARNER.npz).")
    ] = None,
    preset: Annotated[
        str,
        typer.Option(
            help="default, lab for a short run, a version of td-gammon, or a game for klent."
        ),
    ] = "default",
    start: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Weights to go on from: klent, 2048-risk, backgammon-refine."
        ),
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Change a parameter of the lab preset."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="What td learns: a one-file game's name, or its file.")
    ] = None,
    threads: Annotated[
        int,
        typer.Option(
            min=1, max=_MAX_THREADS, help="For 2048's learners. Only with one does a seed repeat."
        ),
    ] = 1,
) -> None:
    """Train an agent by self-play. The same command resumes an interrupted run."""
    from agents.core import make_learner
    from agents.core.weights import load_weights, save_weights

    if minutes is not None and not (math.isfinite(minutes) and 0 < minutes <= _MAX_MINUTES):
        raise InputError(f"--minutes must be above 0 and at most {_MAX_MINUTES}")
    out = out or Path(f"{learner}.npz")
    checkpoint = _checkpoint_of(out)
    # Nothing needs saving yet, and JAX can swallow a KeyboardInterrupt while it starts.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if not changes:
        game = game and name_or_file(game)
        run = make_learner(
            learner,
            seed=seed,
            preset=preset,
            minutes=minutes,
            start=start,
            game=game,
            threads=threads,
        )
    elif game or threads > 1:
        raise InputError("--set goes with neither --game nor --threads")
    elif preset != "lab" or minutes or start:
        raise InputError("--set goes with --preset lab, and with neither --minutes nor --start")
    else:
        run = _as_in_the_lab(learner, changes, seed)
    if checkpoint.exists():
        try:
            run.resume(load_weights(checkpoint))
        except InputError as error:
            raise InputError(f"{error}; delete {checkpoint} or choose another --out") from None
        print(f"Resuming from {checkpoint}", file=sys.stderr)
    try:
        finished = _train_until_stopped(run, learner, checkpoint)
        if not finished:
            print(f"Stopped. The same command resumes from {checkpoint}", file=sys.stderr)
            raise typer.Exit(130)
        save_weights(run.weights(), out)
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror}") from None
    checkpoint.unlink(missing_ok=True)
    print(out)


def _checkpoint_of(out: Path) -> Path:
    """Raises InputError unless both files can be written, before any work is spent on them."""
    try:
        if not out.parent.is_dir() or (out.exists() and not out.is_file()):
            raise InputError(f"--out must name a file in a folder that exists, not {out}")
        checkpoint = out.with_name(out.name + ".checkpoint")
        for file in filter(Path.exists, (out, checkpoint)):
            file.open("r+b").close()
        trial = checkpoint.with_name(checkpoint.name + ".partial")  # As `save_weights` names it.
        try:
            trial.write_bytes(bytes(_TRIAL_BYTES))
        finally:
            trial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror}") from None
    return checkpoint


def _as_in_the_lab(name: str, changes: list[str], seed: int) -> "Learner":
    from agents.lab import get_subject

    return get_subject(name).start(read_changes(changes), seed).learner


def _train_until_stopped(run: "Learner", title: str, checkpoint: Path) -> bool:
    from agents.core.weights import save_weights

    # Stopping between reports keeps the checkpoint consistent.
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    saved_at = time.monotonic()
    note, is_untrained = "nothing was left to train", False
    with progress_bar(f"Training {title}") as show:
        for progress in run:
            note, is_untrained = _describe(progress), not progress.games
            show(progress.fraction, note)
            if stop.is_set() or time.monotonic() - saved_at > _CHECKPOINT_EVERY_SECONDS:
                save_weights(run.checkpoint(), checkpoint, compress=False)
                saved_at = time.monotonic()
                if stop.is_set():
                    return False
    print(f"Done: {note}", file=sys.stderr)
    if is_untrained:
        print("The weights are untrained: give it more --minutes.", file=sys.stderr)
    return True


def _describe(progress: "Progress") -> str:
    metrics = (
        f"{name.replace('_', ' ')} {value:{',.0f' if abs(value) >= 100 else '.3g'}}"
        for name, value in progress.metrics.items()
    )
    unit = progress.unit.removesuffix("s") if progress.games == 1 else progress.unit
    return ", ".join([f"{progress.games:,} {unit} in {progress.seconds:,.0f} s", *metrics])
