"""`playground worker` and `playground move-database`"""

from typing import Annotated

import typer

from playground.jobs.worker import MOST_THREADS, USUAL_THREADS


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
