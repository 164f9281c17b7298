"""`playground host-keys`, `playground legal` and `playground clean-up`"""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from games.core import InputError

host_keys = typer.Typer(help="Give each teacher a host key of their own.")
legal = typer.Typer(help="The site's own legal notice and privacy text.")

_Teacher = Annotated[str, typer.Argument(help="The teacher's name.")]
_Page = Annotated[str, typer.Argument(help="notice or privacy.")]
_Language = Annotated[str, typer.Argument(help="en or de.")]


@host_keys.command("add")
def add_key(name: _Teacher) -> None:
    """Make a teacher's key and print it. It cannot be shown again."""
    with _site():
        from django.db import transaction

        from playground.visitors import keys

        with transaction.atomic():  # A key that could not be shown is not made.
            print(keys.add_key(name), flush=True)


@host_keys.command("list")
def list_keys() -> None:
    """Show who has a key, and since when."""
    with _site():
        from playground.visitors.models import HostKey

        lines = [f"{key.created:%Y-%m-%d}  {key.name}" for key in HostKey.objects.all()]
        print("\n".join(lines) or "No teacher has a key yet.")


@host_keys.command("revoke")
def revoke_key(name: _Teacher) -> None:
    """End a teacher's key at once, in every browser. Their rooms stay."""
    with _site():
        from playground.visitors import keys

        keys.revoke_key(name)
        print("The key is revoked.")


@host_keys.command("site")
def site_key() -> None:
    """Print the site's own key. It cannot be revoked, so keep it to yourself."""
    with _site():
        from django.conf import settings

        print(settings.HOST_KEY)


@legal.command("set")
def set_text(
    page: _Page,
    language: _Language,
    file: Annotated[Path, typer.Argument(help="Markdown in UTF-8, up to 100 kB.")],
) -> None:
    """Publish a page's text in one language."""
    with _site():
        from playground.ops import legal

        legal.set_text(page, language, legal.read_text(file))
        print("The text is published.")


@legal.command("show")
def show_text(page: _Page, language: _Language) -> None:
    """Print a page's text."""
    with _site():
        from playground.ops import legal

        print(legal.stored(page, language).markdown, end="")


@legal.command("remove")
def remove_text(page: _Page, language: _Language) -> None:
    """Withdraw a page's text in one language."""
    with _site():
        from playground.ops import legal

        legal.stored(page, language).delete()
        print("The text is withdrawn.")


def clean_up(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Count idle rooms and visitors; delete nothing.")
    ] = False,
) -> None:
    """Delete what has been idle for too long. Servers also do this by themselves."""
    with _site():
        from django.utils import timezone

        from playground.ops import retention, upkeep

        if (since := retention.cutoff(timezone.now())) is None:
            print("PLAYGROUND_KEEP_DAYS is not set, so rooms and visitors are kept.")
        elif dry_run:
            rooms, visitors = retention.idle_rooms(since), retention.idle_visitors(since)
            print(f"Idle rooms: {rooms.count()}. Idle visitors in no room: {visitors.count()}.")
        if not dry_run:
            if (deleted := upkeep.clean_up_alone()) is None:
                raise InputError("another process is cleaning up just now")
            print("Deleted rooms: {}. Visitors: {}. Idle games: {}.".format(*deleted))


@contextlib.contextmanager
def _site() -> Iterator[None]:
    """Opens the database beside any running server."""
    from django.db import DatabaseError

    from playground.storage.startup import open_site

    open_site()
    try:
        yield
    except DatabaseError as error:
        raise InputError(f"the database has failed: {error}") from None
