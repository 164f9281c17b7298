"""The commands for whoever runs a site: host keys, legal texts, clean-up, worker and moving."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from games.core import InputError
from playground.jobs.worker import MOST_THREADS, USUAL_THREADS

host_keys = typer.Typer(help="Give each teacher a host key of their own.")
legal = typer.Typer(help="The site's own legal notice and privacy text.")

_Teacher = Annotated[str, typer.Argument(help="The teacher's name.")]
_Page = Annotated[str, typer.Argument(help="notice or privacy.")]
_Language = Annotated[str, typer.Argument(help="en or de.")]


@contextlib.contextmanager
def with_site() -> Iterator[None]:
    """Opens the database beside any running server."""
    from django.db import DatabaseError

    from playground.storage.startup import open_site

    open_site()
    try:
        yield
    except DatabaseError as error:
        raise InputError(f"the database has failed: {error}") from None


@host_keys.command("add")
@with_site()
def add_key(name: _Teacher) -> None:
    """Make a teacher's key and print it. It cannot be shown again."""
    from django.db import transaction

    from playground.visitors import keys

    with transaction.atomic():  # A key that could not be shown is not made.
        print(keys.add_key(name), flush=True)


@host_keys.command("list")
@with_site()
def list_keys() -> None:
    """Show who has a key, and since when."""
    from playground.visitors.models import HostKey

    lines = [f"{key.created:%Y-%m-%d}  {key.name}" for key in HostKey.objects.all()]
    print("\n".join(lines) or "No teacher has a key yet.")


@host_keys.command("revoke")
@with_site()
def revoke_key(name: _Teacher) -> None:
    """End a teacher's key at once, in every browser. Their rooms stay."""
    from playground.visitors import keys

    keys.revoke_key(name)
    print("The key is revoked.")


@host_keys.command("site")
@with_site()
def site_key() -> None:
    """Print the site's own key. It cannot be revoked, so keep it to yourself."""
    from django.conf import settings

    print(settings.HOST_KEY)


@legal.command("set")
@with_site()
def set_text(
    page: _Page,
    language: _Language,
    file: Annotated[Path, typer.Argument(help="Markdown in UTF-8, up to 100 kB.")],
) -> None:
    """Publish a page's text in one language."""
    from playground.ops import legal

    legal.set_text(page, language, legal.read_text(file))
    print("The text is published.")


@legal.command("show")
@with_site()
def show_text(page: _Page, language: _Language) -> None:
    """Print a page's text."""
    from playground.ops import legal

    print(legal.stored(page, language).markdown, end="")


@legal.command("remove")
@with_site()
def remove_text(page: _Page, language: _Language) -> None:
    """Withdraw a page's text in one language."""
    from playground.ops import legal

    legal.stored(page, language).delete()
    print("The text is withdrawn.")


@with_site()
def clean_up(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Count idle rooms and visitors; delete nothing.")
    ] = False,
) -> None:
    """Delete what has been idle for too long. Servers also do this by themselves."""
    from django.utils import timezone

    from playground.ops import retention

    if (since := retention.cutoff(timezone.now())) is None:
        print("PLAYGROUND_KEEP_DAYS is not set, so rooms and visitors are kept.")
    elif dry_run:
        rooms, visitors = retention.idle_rooms(since), retention.idle_visitors(since)
        print(f"Idle rooms: {rooms.count()}. Idle visitors in no room: {visitors.count()}.")
    if not dry_run:
        if (deleted := retention.clean_up_alone()) is None:
            raise InputError("another process is cleaning up just now")
        print("Deleted rooms: {}. Visitors: {}. Idle games: {}.".format(*deleted))


def worker(
    threads: Annotated[
        int,
        typer.Option(min=1, max=MOST_THREADS, help="Jobs at once, for each of the two queues."),
    ] = USUAL_THREADS,
) -> None:
    """Run the site's long jobs: training, reviews and rollouts. Stop it with Ctrl+C."""
    from playground.jobs.worker import run_alone

    run_alone(threads)


def move_database() -> None:
    """Copy the data folder's SQLite site into the empty PostgreSQL database in DATABASE_URL."""
    from playground.ops.moving import move_site

    moved = move_site()
    for table, count in moved.rows.items():
        print(f"{count:>10,} {table}")
    for place in moved.mended:
        print(f"PostgreSQL cannot store a character in {place}; it is U+FFFD now.")
    print(f"Copied and verified {sum(moved.rows.values()):,} rows and {moved.files:,} files.")
    print("The data folder is as it was. Keep DATABASE_URL set from now on.")
